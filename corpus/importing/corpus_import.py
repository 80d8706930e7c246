"""A set of corpus files with the linguist's choices: what they would bring, and bringing it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.editing.actions import edit_each, united
from dictionary.editing.glosses import Glosses
from dictionary.formats import table
from dictionary.formats.files import FileError, files_in
from dictionary.jobs.report import NEW_SIGNS, JobReport
from dictionary.models import Dictionary
from dictionary.references.folders import is_video
from dictionary.references.withdrawal import WITHDRAWN, Withdrawn

from ..formats import subtitles
from ..formats.elan import read_elan
from ..formats.sentence_table import read_sentence_table
from ..formats.transcript import Role, Transcript
from ..models import Recording, Rules
from .linker import How, Linker
from .parts import Part, lines_of, parts_of
from .recordings import store
from .tiers import suggest_roles, suggest_video
from .videos import VideoFiles, attach_videos

SUFFIXES = (".eaf", *subtitles.SUFFIXES, *table.SUFFIXES)
MAX_LISTED = 200


@dataclass
class CorpusChoices:
    """Jobs store these as JSON."""

    tiers: dict[str, dict[str, str]] = field(default_factory=dict)  # by name: a role, signer or language
    videos: dict[str, str] = field(default_factory=dict)  # by signer, or by `part_name`
    aliases: dict[str, str] = field(default_factory=dict)  # from an annotation to a gloss
    rules: dict[str, str] = field(default_factory=dict)  # fields of `Rules`
    create: bool = True  # whether an unknown gloss becomes a sign
    draft: bool = False
    signer: str = ""
    source: str = ""
    licence: str = ""


def part_name(part: Part) -> str:
    return f"{part.transcript.name}: {part.signer}" if part.signer else part.transcript.name


def expanded(paths: list[Path]) -> list[Path]:
    """A folder stands for the corpus files and videos in it."""
    return [
        file
        for path in paths
        for file in (files_in(path) if path.is_dir() else [path])
        if file == path or is_video(file) or file.suffix.lower() in set(SUFFIXES) - {".txt"}
    ]


def read_transcripts(paths: list[Path], dictionary: Dictionary, report: JobReport) -> list[Transcript]:
    transcripts = []
    glosses = Glosses(dictionary).any_case
    subtitled: dict[tuple[Path, str], Transcript] = {}
    for path in dict.fromkeys(paths):
        try:
            if (suffix := path.suffix.lower()) == ".eaf":
                transcripts.append(read_elan(path))
                suggest_roles(transcripts[-1], glosses, dictionary.languages[0])
            elif suffix in subtitles.SUFFIXES:
                read = subtitles.read_subtitles(path)
                if (key := (path.resolve().parent, read.name.casefold())) in subtitled:
                    subtitled[key].tiers += read.tiers
                else:
                    transcripts.append(subtitled.setdefault(key, read))
            elif suffix in table.SUFFIXES:
                transcripts += read_sentence_table(path, report)
            elif not is_video(path):
                raise FileError(_("A corpus comes as ELAN, SRT, WebVTT, a table of sentences, and videos."))
        except FileError as error:
            report.refuse(path.name, error)
    return transcripts


class CorpusImport:
    def __init__(
        self, dictionary: Dictionary, transcripts: list[Transcript], choices: CorpusChoices, report: JobReport
    ) -> None:
        self.dictionary = dictionary
        self.choices = choices
        self.report = report
        self.glosses = Glosses(dictionary)
        self.rules = Rules.of(dictionary)
        vars(self.rules).update(choices.rules)
        self.aliases = defaultdict(list)
        for alias, gloss in choices.aliases.items():
            if sign := self.glosses.find(gloss):
                self.aliases[sign].append(alias)
                self.glosses.aliases[alias.casefold()] = {sign}
            else:
                report.refuse(f"{alias} = {gloss}", _("No sign has the gloss %s.") % gloss)
        linker = Linker(self.glosses, self.rules)
        withdrawn = Withdrawn(dictionary)
        self.parts = []
        for transcript in transcripts:
            self.map_tiers(transcript)
            if not (parts := parts_of(transcript, linker)):
                cause = _(
                    "No tier has glosses or translations. Name them (--gloss-tier, --translation-tier). Its "
                    "tiers are: %s"
                )
                report.refuse(
                    transcript.name, cause % (", ".join(tier.name for tier in transcript.tiers[:40]) or "–")
                )
            for part in parts:
                suggested = suggest_video(transcript, part.signer)
                part.signer = (part.signer or choices.signer)[:100]
                part.video_name = (
                    choices.videos.get(part_name(part)) or choices.videos.get(part.signer) or suggested
                )
                if withdrawn.covers(part.signer):
                    report.count(WITHDRAWN)
                else:
                    self.parts.append(part)

    def map_tiers(self, transcript: Transcript) -> None:
        for tier in transcript.tiers:
            chosen = self.choices.tiers.get(tier.name, {})
            tier.role = Role(chosen.get("role", tier.role))
            tier.signer = chosen.get("signer", tier.signer)
            tier.language = chosen.get("language", tier.language) or self.dictionary.languages[0]

    @cached_property
    def annotations(self) -> dict[How, Counter[tuple[str, str]]]:
        """For each way of linking, how often each annotation leads to each gloss."""
        found: dict[How, Counter[tuple[str, str]]] = {how: Counter() for how in How}
        for token in (token for part in self.parts for token in part.tokens or ()):
            found[token.link.how][token.label, token.link.gloss] += 1
        return found

    @cached_property
    def unknown(self) -> list[str]:
        """The commonest first."""
        counts: Counter[str] = Counter()
        for (_label, gloss), count in self.annotations[How.UNKNOWN].items():
            counts[gloss] += count
        return [gloss for gloss, _count in counts.most_common()]

    def describe(self) -> None:
        if not self.parts:
            return
        self.report.count(
            gettext_noop("sentences"), sum(len(lines_of(part.sentence_tiers)) for part in self.parts)
        )
        self.report.count(gettext_noop("annotations"), sum(len(part.tokens or ()) for part in self.parts))
        for how, counts in self.annotations.items():
            if counts:
                self.report.count(how.value, counts.total())
        self.report.count(NEW_SIGNS, len(self.unknown) * self.choices.create)

    def apply(self, editor: User | None) -> list[Recording]:
        self.describe()
        choices = self.choices
        report = self.report
        if choices.rules:
            self.rules.save()
        edit_each(
            self.dictionary.signs.filter(pk__in=self.aliases),
            lambda sign, entry: replace(entry, aliases=united(entry.aliases, self.aliases[sign])),
            editor,
            _("Given an alias for the corpus"),
        )
        if choices.create:
            self.glosses.create_unknown(self.unknown, editor, draft=choices.draft)
        elif self.unknown:
            report.notes.append(_("Unknown glosses: %s") % ", ".join(self.unknown))
        tiers = (tier for part in self.parts for tier in part.sentence_tiers)
        self.dictionary.add_languages(tier.language for tier in tiers if tier.role == Role.TRANSLATION)
        recordings = []
        taken = set[int]()
        for part in report.through(self.parts, len(self.parts), _("Storing annotations")):
            recording, is_new = store(
                self.dictionary,
                part,
                self.glosses,
                taken,
                published=not choices.draft,
                source=choices.source,
                licence=choices.licence,
            )
            report.count(gettext_noop("new recordings") if is_new else gettext_noop("recordings updated"))
            recordings.append(recording)
            taken.add(recording.pk)
        return recordings


def attach_files(
    dictionary: Dictionary,
    imported: list[Recording],
    given: list[Path],
    nearby: list[Path],
    report: JobReport,
) -> None:
    """A video that was `given` may be any recording's. One that only lies `nearby` is for those just
    imported.
    """
    wanted = defaultdict(list)
    own = {each.pk for each in imported}
    for path in given:
        if not path.is_file():
            report.refuse(path.name, _("There is no such file."))
    given = [path for path in given if path.is_file()]
    given_files = VideoFiles(given)
    nearby_files = VideoFiles(nearby)
    lacking = []
    for recording in dictionary.recordings.all():
        if recording.pk not in own and recording.video_id and imported:
            continue
        try:
            found = given_files.named(recording.video_name)
            found = found or (nearby_files.named(recording.video_name) if recording.pk in own else None)
        except FileError as error:
            report.refuse(recording.video_name, error)
            continue
        if found:
            wanted[found].append(recording)
        elif recording.pk in own and not recording.video_id:
            lacking.append(recording.video_name)
    listed = {name for each in imported for name in each.media.split("|")}
    for path in given:
        if path.resolve() not in wanted and path.stem.casefold() not in listed:
            report.refuse(
                path.name, _("No recording names this video. A recording's page can give it the name.")
            )
    if lacking:
        names = ", ".join(list(dict.fromkeys(lacking))[:MAX_LISTED])
        report.notes.append(_("These videos are missing. Import them later, by themselves: %s") % names)
    attach_videos(dictionary, wanted, report)
