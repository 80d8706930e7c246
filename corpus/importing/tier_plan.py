"""What each tier will be used for: as suggested, as the linguist corrects it, or as they answer."""

from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _

from dictionary.formats.files import FileError
from dictionary.importing.importer import Importer
from dictionary.importing.plan import Field
from dictionary.text import fingerprint

from ..formats.sentence_table import SentenceTable
from ..formats.transcript import Role, Tier, Transcript
from .reader import CorpusFiles
from .subtitle_files import SubtitleFile, joined
from .tiers import suggest_roles, unsure_signers

Pattern = tuple[Role, str, str]  # a role, the names of the tiers that have it, and perhaps their language
MIN_WORDS_IN_A_LINE = 3


@dataclass
class TierPlan:
    importer: Importer[Any]

    def transcripts(self, files: CorpusFiles, patterns: list[Pattern]) -> list[Transcript]:
        importer = self.importer
        languages = importer.dictionary.languages
        for transcript in files.elan:
            suggest_roles(transcript, importer.resolver.is_known, languages[0])
        transcripts = files.elan + [each for table in files.tables for each in self.of_table(table)]
        by_name = defaultdict(list)
        for tier in chain(*(each.tiers for each in transcripts), *(each.tiers for each in files.subtitles)):
            by_name[tier.name].append(tier)
        self.use_patterns(by_name, patterns)
        uses = importer.corrections(by_name)
        for name, tiers in by_name.items():
            for tier in tiers:
                use = uses.get(name, {})
                tier.role = Role(use.get("role", tier.role))
                tier.signer = use.get("signer", tier.signer)
                tier.language = use.get("language", tier.language) or languages[0]
        for file in files.subtitles:
            if not file.is_sure and "role" not in uses.get(file.tiers[0].name, {}):
                self.ask_role(file)
        for transcript in files.elan:
            self.ask_signers(transcript)
        for name, tiers in by_name.items():
            self.ask_separator(name, [tier for tier in tiers if tier.role == Role.GLOSS])
        transcripts += joined(files.subtitles, languages)
        self.describe(by_name)
        return transcripts

    def of_table(self, table: SentenceTable) -> list[Transcript]:
        unit = table.unit()
        if unit is None:
            start, end = table.bare_times()[0]
            names = {"name": table.path.name, "start": f"{start:.10g}", "end": f"{end:.10g}"}
            text = _("%(name)s has a sentence from %(start)s to %(end)s. In what unit?") % names
            options = {"milliseconds": _("Milliseconds"), "seconds": _("Seconds")}
            unit = 1000 if self.importer.ask("times", table.path.name, text, options) == "seconds" else 1
        return table.transcripts(unit, self.importer.report)

    def use_patterns(self, by_name: dict[str, list[Tier]], patterns: list[Pattern]) -> None:
        """They stand instead of the tiers that were suggested for their role."""
        uses = self.importer.choices.uses
        roles = {role for role, _pattern, _language in patterns}
        remembered = self.importer.corrections(by_name) if patterns else {}
        for name, tiers in by_name.items():
            if remembered.get(name, {}).get("role", tiers[0].role) in roles:
                uses[name] = {"role": Role.NONE}
        for role, pattern, language in patterns:
            wanted = pattern.casefold().replace("[", "[[]")
            names = [name for name in by_name if any(fnmatchcase(each, wanted) for each in spellings(name))]
            if not names:
                raise FileError(
                    _("It has no tier “%(name)s”. Its tiers are: %(tiers)s")
                    % {"name": pattern, "tiers": ", ".join(by_name)}
                )
            for name in names:
                uses[name] = {"role": role} | ({"language": language} if language else {})

    def ask_role(self, file: SubtitleFile) -> None:
        tier = file.tiers[0]
        text = _("Does %(name)s hold glosses or sentences? It begins: %(sample)s") % {
            "name": tier.name,
            "sample": sample_of(tier),
        }
        options = {"sentences": _("Translations"), "glosses": _("Glosses")}
        answer = self.importer.ask("subtitles", tier.name, text, options)
        for each in file.tiers:
            each.role = Role.GLOSS if answer == "glosses" else Role.TRANSLATION

    def ask_signers(self, transcript: Transcript) -> None:
        if by_word := unsure_signers(transcript):
            names = [tier.name for tiers in by_word.values() for tier in tiers]
            text = _("Whose are these tiers: %s?") % ", ".join(names)
            options = {"several": _("Each is another signer's."), "one": _("They are all one signer's.")}
            if self.importer.ask("signers", fingerprint(names)[:8], text, options) == "several":
                for word, tiers in by_word.items():
                    for tier in tiers:
                        tier.signer = word

    def ask_separator(self, name: str, tiers: list[Tier]) -> None:
        """A whole line of glosses must not become one sign."""
        texts = [each.text for tier in tiers for each in tier.annotations if each.text]
        if not texts or tiers[0].separator not in ("", " "):
            return
        # A table's glosses are divided at spaces already.
        items = texts if tiers[0].timed else [item for text in texts for item in text.split()]
        is_known = self.importer.resolver.is_known
        for mark, min_parts in (("/", 2), (" ", MIN_WORDS_IN_A_LINE)):
            lines = [item for item in items if len(item.split(mark)) >= min_parts and not is_known(item)]
            if 2 * len(lines) <= len(items):
                continue
            is_sure = mark == "/" and all(len(line.split(mark)) >= MIN_WORDS_IN_A_LINE for line in lines)
            text = _("In %(name)s, is “%(line)s” one sign or several?") % {
                "name": name,
                "line": lines[0][:80],
            }
            options = {"several": _("Several signs"), "one": _("One sign")}
            if is_sure or self.importer.ask("glosses", name, text, options) == "several":
                self.importer.report.notes.append(
                    _("%(name)s: “%(line)s” is read as several signs.")
                    % {"name": name, "line": lines[0][:80]}
                )
                for tier in tiers:
                    tier.timed = False
                    tier.separator = mark
            return

    def describe(self, by_name: dict[str, list[Tier]]) -> None:
        """Tiers of one name are shown together, so a hundred files take no longer to check than one."""
        for name, tiers in by_name.items():
            first = tiers[0]
            signer = first.signer if len({tier.signer for tier in tiers}) == 1 else ""
            self.importer.plan.fields.append(
                Field(name, sample_of(first), first.role, first.language, signer)
            )
            is_worded = any(each.text for tier in tiers for each in tier.annotations)
            if is_worded and any(tier.role == Role.NONE for tier in tiers):
                self.importer.report.leave_out(name, _("This tier or column is not used."))
            elif is_worded and first.role == Role.SPAN:
                self.importer.report.leave_out(name, _("Its times are used, and not its text."))


def spellings(name: str) -> set[str]:
    """A file of subtitles is named with its folder, or without."""
    return {name.casefold(), name.casefold().rpartition("/")[2]}


def sample_of(tier: Tier) -> str:
    return " · ".join(each.text for each in tier.annotations[:4])[:80]
