"""A table of sentence videos: a row names a video, its translation, and the signs in it."""

import re
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from django.utils.translation import gettext as _

from dictionary.formats.encodings import Decoder
from dictionary.formats.files import FileError
from dictionary.formats.languages import language_code, language_in, names
from dictionary.formats.table import Table, read_table, row_name
from dictionary.jobs.report import JobReport
from dictionary.text import fold, tidy

from ..models import TO_THE_END
from .curation import CURATION, read_curation
from .transcript import Annotation, Role, Tier, Transcript, without_suffix

HEADINGS = {
    "video": "video file filename clip fichier archivo arquivo",
    "gloss": "signs sign gloss glosses gloses signes senas sinais glosas",
    "translation": "translation sentence text traduction phrase traduccion frase traducao",
    "start": "start begin debut inicio",
    "end": "end fin fim",
    "signer": "signer participant",
    "source": "source credit",
    "licence": "licence license",
}
KINDS = {heading: kind for kind, headings in HEADINGS.items() for heading in headings.split()}
MILLISECONDS = {"ms", "msec", "millis", "milliseconds"}
SECONDS = {"s", "ss", "sec", "secs", "seconds"}
TIME_WORDS = {"time", "at", "hh", "mm", "realigned", *MILLISECONDS, *SECONDS}
# The words that may stand beside a kind's own. With any other it is something else, as in `gloss_count`.
QUALIFIERS = {
    "video": {"name", "path", "url", "sentence"},
    "gloss": {"id", "used", "sequence", "right", "left", "hand", "rh", "lh"},
    "translation": {"free", "written"},
    "start": TIME_WORDS,
    "end": TIME_WORDS,
    "signer": {"name", "code", "id"},
}
ROLES = {"gloss": Role.GLOSS, "translation": Role.TRANSLATION}
TIME = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,3}):)?(\d{1,9}(?:[.,]\d+)?)")
MAX_SENTENCE_SECONDS = 60
GLOSS_SEPARATORS = ";；|,，、"


def words_of(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def kind_of(heading: str) -> str:
    words = words_of(heading)
    language = language_in(heading)
    own = [
        word
        for word in words
        if word in KINDS or not (word == "in" or (language and language_code(word) == language))
    ]
    if not own:
        is_language = len(words) == 1 and (words[0] in names() or language)
        return "translation" if is_language else ""
    for kind in (KINDS[word] for word in own if word in KINDS):
        if all(KINDS.get(word) == kind or word in QUALIFIERS.get(kind, ()) for word in own):
            # `gloss id` is a number, and `ID gloss` is a gloss.
            return "" if kind == "gloss" and own[-1] == "id" else kind
    return ""


@dataclass(frozen=True)
class SentenceTable:
    path: Path
    table: Table
    kinds: dict[str, str]  # by column; empty for one that is not used

    def column(self, kind: str) -> str:
        return next((column for column, each in self.kinds.items() if each == kind), "")

    def unit(self) -> int | None:
        """The milliseconds that a bare number stands for. None if it could be either."""
        words = {word for kind in ("start", "end") for word in words_of(self.column(kind))}
        if words & SECONDS:  # ELAN's `ss.msec`
            return 1000
        if words & MILLISECONDS:
            return 1
        lengths = [end - start for start, end in self.bare_times()]
        return None if lengths and median(lengths) > MAX_SENTENCE_SECONDS else 1000

    def bare_times(self) -> list[tuple[float, float]]:
        pairs = (
            [cells.get(self.column(kind)) or "0" for kind in ("start", "end")]
            for _number, cells in self.table.rows
        )
        bare = (pair for pair in pairs if all(TIME.fullmatch(text) and ":" not in text for text in pair))
        return [(float(start.replace(",", ".")), float(end.replace(",", "."))) for start, end in bare]

    def transcripts(self, unit: int, report: JobReport) -> list[Transcript]:
        used = {kind: self.column(kind) for kind in HEADINGS if self.column(kind)}
        # A gloss may hold a space only where something else separates them.
        separators = {
            column: next(
                (mark for mark in GLOSS_SEPARATORS if mark in "".join(self.table.values(column))), " "
            )
            for column, kind in self.kinds.items()
            if kind in (*ROLES, "")
        }
        refused = list(self.table.refused)
        transcripts: dict[tuple[str, str], Transcript] = {}
        for number, cells in self.table.rows:
            if not any(cells[column] for column in separators) and not cells.get(CURATION):
                report.leave_out(f"{self.path.name}, {row_name(number)}", _("It has no annotations."))
                continue
            row = {kind: tidy(cells[column]) for kind, column in used.items()}
            try:
                span = span_of(row, unit)
                curation = read_curation(cells.get(CURATION, ""))
            except FileError as error:
                refused.append((number, str(error)))
                continue
            video = row["video"].replace("\\", "/")
            name = without_suffix(video) or row.get("translation") or row.get("gloss") or self.path.stem
            key = (name, row.get("signer", ""))
            if key not in transcripts:
                credit = {kind: row.get(kind, "") for kind in ("source", "licence")}
                tiers = [self.tier(column, key[1], separator) for column, separator in separators.items()]
                transcripts[key] = Transcript(
                    name, tiers, {video: 0} if video else {}, credit, path=self.path
                )
            transcript = transcripts[key]
            if curation:
                transcript.curation = (
                    transcript.curation.joined(curation) if transcript.curation else curation
                )
            for tier in transcript.tiers:
                tier.annotations.append(Annotation(*span, tidy(cells[tier.name])))
        for number, cause in sorted(refused):
            report.refuse(f"{self.path.name}, {row_name(number)}", cause)
        return list(transcripts.values())

    def tier(self, column: str, signer: str, separator: str) -> Tier:
        language = language_code(column) if fold(column) in names() else language_in(column)
        role = ROLES.get(self.kinds[column], Role.NONE)
        return Tier(column, [], role, signer, language, timed=False, separator=separator)


def read_sentence_table(path: Path, decoder: Decoder) -> SentenceTable:
    table = read_table(path, kind_of, decoder)
    kinds = {}
    taken = set()
    # Of two columns for one thing, the one with the plainer heading is used.
    for column in sorted(table.header, key=lambda each: len(words_of(each))):
        kind = kind_of(column)
        values = table.values(column)
        if kind == "translation" and values and all(value.isdecimal() for value in values):
            kind = ""
        hand = frozenset(words_of(column)) & {"right", "left", "rh", "lh"}
        use = (kind, language_in(column) if kind == "translation" else hand)
        kinds[column] = "" if use in taken else kind
        taken.add(use)
    if "video" not in kinds.values():
        raise FileError(
            _("It needs a column named video. Its columns are: %s") % ", ".join(table.header[:20])
        )
    if not table.rows and not table.refused:
        raise FileError(_("It has no rows under its header."))
    for column in table.header:
        if not kinds[column] and (
            timing := {"start", "end"} & {KINDS.get(word) for word in words_of(column)}
        ) - {*kinds.values()}:
            raise FileError(
                _("“%(column)s” may hold times. If they are seconds, name it %(name)s. If not, remove it.")
                % {"column": column, "name": min(map(str, timing))}
            )
    return SentenceTable(
        path, table, {column: kinds[column] for column in table.header if column != CURATION}
    )


def span_of(row: dict[str, str], unit: int) -> tuple[int, int]:
    def time(text: str) -> int:
        if not (parts := TIME.fullmatch(text)):
            raise FileError(_("“%s” is not a time. Write seconds, or 00:01:02.5.") % text[:20])
        hours, minutes, rest = (float((part or "0").replace(",", ".")) for part in parts.groups())
        return round(hours * 3_600_000 + minutes * 60_000 + rest * (1000 if ":" in text else unit))

    start = time(row.get("start") or "0")
    end = time(row["end"]) if row.get("end") else TO_THE_END
    if not start < end <= TO_THE_END:
        raise FileError(_("It ends before it starts, or after many days."))
    return start, end
