"""How a corpus's annotations will be matched to signs, and the signs and aliases that this takes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.editing.actions import edit_each, united
from dictionary.editing.journal import journal
from dictionary.editing.resolver import How
from dictionary.importing.importer import Importer
from dictionary.importing.new_signs import NEW_SIGNS, create_unknown
from dictionary.models import Job

from ..formats.transcript import Role, Transcript
from ..models import Rules
from .linker import Linker
from .parts import Part, lines_of, parts_of
from .tiers import suggest_video

RULES = ("suffixes", "not_signs")


@dataclass
class LinkPlan:
    importer: Importer[Any]
    rules: dict[str, str] = field(default_factory=dict)  # fields of `Rules` that the linguist has changed
    aliases: dict[str, str] = field(default_factory=dict)  # from an annotation to a gloss
    creates_signs: bool = True

    def parts(self, transcripts: list[Transcript], videos: dict[str, str]) -> list[Part]:
        """`videos` says which video shows whom: by signer, or by the title of a part."""
        importer = self.importer
        linker = self.linker()
        parts = []
        for transcript in transcripts:
            own = parts_of(transcript, linker, self.prefix_of(transcript, linker))
            if not own:
                cause = _("No tier has glosses or translations. Its tiers are: %s")
                importer.report.refuse(
                    transcript.name, cause % (", ".join(each.name for each in transcript.tiers[:40]) or "–")
                )
            for part in own:
                suggested = suggest_video(transcript, part.signer)
                part.signer = (part.signer or importer.choices.signer)[:100]
                part.video_name = videos.get(part.title) or videos.get(part.signer) or suggested
                if len(transcript.media) > 1:
                    importer.plan.videos.append((part.title, list(transcript.media), part.video_name))
            parts += own
        return parts

    def linker(self) -> Linker:
        importer = self.importer
        stored = Rules.of(importer.dictionary)
        rules = {name: getattr(stored, name) for name in RULES}
        importer.overwrites += [
            (rules[name], text) for name, text in self.rules.items() if text != rules[name]
        ]
        importer.plan.defaults |= rules
        self.new_aliases = defaultdict(list)
        for alias, gloss in self.aliases.items():
            if sign := importer.resolver.living_sign(gloss):
                self.new_aliases[sign].append(alias)
                importer.resolver.add_alias(alias, sign)
            else:
                importer.report.refuse(f"{alias} = {gloss}", _("No sign has the gloss %s.") % gloss)
        return Linker(importer.resolver, Rules(**rules | self.rules))

    def prefix_of(self, transcript: Transcript, linker: Linker) -> str | None:
        agreement = linker.agreement(transcript)
        if agreement.is_sure or transcript.curation:
            return agreement.prefix
        here, there = agreement.clashes[0]
        cause = _(
            "They belong to another list: that of %(there)s is %(here)s's here. The glosses are used instead."
        )
        name = _("The identifiers in %s") % transcript.name
        self.importer.report.leave_out(name, cause % {"here": here, "there": there})
        return None

    def describe(self, parts: list[Part]) -> None:
        """`parts` are those that will be stored."""
        importer = self.importer
        report = importer.report
        tiers = (tier for part in parts for tier in part.sentence_tiers if tier.role == Role.TRANSLATION)
        self.languages = list(dict.fromkeys(tier.language for tier in tiers))
        links = Counter((token.label, token.link) for part in parts for token in part.tokens or ())
        unknown = dict.fromkeys(
            link.gloss for (_label, link), _count in links.most_common() if link.how == How.UNKNOWN.value
        )
        self.unknown = list(unknown) if self.creates_signs else []
        if not parts:
            return
        report.count(gettext_noop("sentences"), sum(len(lines_of(part.sentence_tiers)) for part in parts))
        report.count(gettext_noop("annotations"), links.total())
        for (label, link), count in links.most_common():
            report.count(link.how, count, label if label == link.gloss else f"{label} → {link.gloss}")
            if link.how == How.SEVERAL.value:
                report.leave_out(
                    label, _("It fits several signs, so it is linked to none. Give it an alias.")
                )
        report.count(NEW_SIGNS, 0)
        for gloss in self.unknown:
            if importer.resolver.caseless(gloss) not in importer.resolver.planned:
                report.count(NEW_SIGNS, example=importer.resolver.plan_gloss(gloss))
        if unknown and not self.creates_signs:
            report.notes.append(_("Unknown glosses: %s") % ", ".join(unknown))

    def apply(self, job: Job) -> None:
        importer = self.importer
        dictionary = importer.dictionary
        with importer.journalled(job):
            if self.rules:
                with journal((Rules.objects.filter(dictionary=dictionary), ())) as rows:
                    Rules.objects.update_or_create(dictionary=dictionary, defaults=self.rules)
                job.journals.create(rows=rows)
            edit_each(
                dictionary.signs.filter(pk__in=self.new_aliases),
                lambda sign, entry: replace(entry, aliases=united(entry.aliases, self.new_aliases[sign])),
                job.editor,
                _("Given an alias for the corpus"),
                job,
            )
            dictionary.add_languages(self.languages)
            created = create_unknown(
                importer.resolver, self.unknown, job.editor, job, published=importer.publishes_unknown
            )
        for gloss in created:
            importer.report.count(NEW_SIGNS, example=gloss)
