"""A table of sentence videos: a row names a video, its translation, and the signs in it."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from dictionary.formats.files import FileError
from dictionary.formats.languages import language_code, language_in, names
from dictionary.formats.table import read_table
from dictionary.jobs.report import JobReport
from dictionary.text import fold, tidy

from ..models import TO_THE_END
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
ROLES = {"gloss": Role.GLOSS, "translation": Role.TRANSLATION}
TIME = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,3}):)?(\d{1,9}(?:[.,]\d+)?)")


def kind_of(heading: str) -> str:
    words = re.findall(r"[^\W\d_]+", fold(heading))
    if len(words) == 1 and words[0] not in KINDS and (words[0] in names() or language_in(heading)):
        return "translation"
    return next((KINDS[word] for word in words if word in KINDS and len(words) < 4 and "id" not in words), "")


def read_sentence_table(path: Path, report: JobReport) -> list[Transcript]:
    table = read_table(path, kind_of)
    kinds = {column: kind_of(column) for column in table.header}
    first = {kind: column for column, kind in reversed(kinds.items())}
    if "video" not in first:
        raise FileError(
            _("It needs a column named video. Its columns are: %s") % ", ".join(table.header[:20])
        )
    # A gloss may hold a space only where something else separates them.
    separators = {
        column: next((mark for mark in ";|," if mark in "".join(table.values(column))), " ")
        for column in kinds
    }
    refused = list(table.refused)
    transcripts: dict[tuple[str, str], Transcript] = {}
    for number, cells in table.rows:
        row = {kind: tidy(cells[column]) for kind, column in first.items()}
        try:
            span = span_of(row, in_milliseconds="ms" in re.findall("[a-z]+", first.get("start", "").lower()))
        except FileError as error:
            refused.append((number, str(error)))
            continue
        video = row["video"].replace("\\", "/")
        signer = row.get("signer", "")
        name = without_suffix(video) or row.get("translation") or row.get("gloss") or path.stem
        tiers = [
            Tier(
                column,
                [],
                ROLES.get(kind, Role.NONE),
                signer,
                language_code(column) or language_in(column),
                timed=False,
                separator=separators[column],
            )
            for column, kind in kinds.items()
            if kind in (*ROLES, "")
        ]
        credit = {kind: row.get(kind, "") for kind in ("source", "licence")}
        transcript = transcripts.setdefault(
            (name, signer), Transcript(name, tiers, {video: 0} if video else {}, credit)
        )
        for tier in transcript.tiers:
            tier.annotations.append(Annotation(*span, tidy(cells[tier.name])))
    for number, cause in sorted(refused):
        report.refuse(f"{path.name}, " + _("Row %d") % number, cause)
    report.notes += table.notes
    if not transcripts:
        raise FileError(_("It has no rows under its header."))
    return list(transcripts.values())


def span_of(row: dict[str, str], *, in_milliseconds: bool) -> tuple[int, int]:
    def time(text: str) -> int:
        if not (parts := TIME.fullmatch(text)):
            raise FileError(_("“%s” is not a time. Write seconds, or 00:01:02.5.") % text[:20])
        hours, minutes, rest = (float((part or "0").replace(",", ".")) for part in parts.groups())
        return round(
            hours * 3_600_000 + minutes * 60_000 + rest * (1 if in_milliseconds and ":" not in text else 1000)
        )

    start, end = time(row.get("start") or "0"), time(row["end"]) if row.get("end") else TO_THE_END
    if not start < end <= TO_THE_END:
        raise FileError(_("It ends before it starts, or after many days."))
    return start, end
