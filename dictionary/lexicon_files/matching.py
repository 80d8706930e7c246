"""Which sign each row of a lexicon file is, and the gloss that it will have."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from ..editing.entries import Entry
from ..editing.glosses import Glosses, gloss_problem
from ..formats.files import FileError
from ..jobs.report import JobReport
from .rows import Row

FEW_RENAMES = 2


@dataclass
class Match:
    row: Row
    sign: int | None
    gloss: str


def own_gloss(entry: Entry) -> str:
    """Without the identifier that was added to tell it from another sign of the same gloss."""
    return entry.gloss.removesuffix(f"~{entry.source_id}")


def row_name(number: int, gloss: str = "") -> str:
    return _("Row %d") % number + (f" ({gloss[:60]})" if gloss else "")


def match_rows(
    rows: list[Row], entries: dict[int, Entry], glosses: Glosses, report: JobReport
) -> list[Match]:
    """By identifier, then by gloss, then by gloss in another letter case, then by a former identifier."""
    matches = [Match(row, None, row.gloss) for row in distinct(rows, report)]
    current = {entry.source_id: pk for pk, entry in entries.items()}
    claimed: set[int] = set()
    for find in (
        lambda row: current.get(row.source_id),
        lambda row: glosses.exact.get(row.gloss),
        lambda row: glosses.named(row.gloss),
        lambda row: glosses.by_id.get(row.source_id),
    ):
        for match in matches:
            if not match.sign and (sign := find(match.row)) and sign not in claimed:
                claimed.add(sign)
                match.sign = sign
                entry = entries[sign]
                if match.row.source_id != entry.source_id or match.gloss == own_gloss(entry):
                    match.gloss = entry.gloss
    check_identifiers(matches, entries)

    merged = [match for match in matches if not match.sign and match.row.source_id in glosses.by_id]
    for match in merged:
        names = {
            "row": row_name(match.row.number, match.gloss),
            "kept": glosses.of[glosses.by_id[match.row.source_id]],
        }
        report.notes.append(_("%(row)s was left out: it has been merged into %(kept)s.") % names)
    left_out = {match.row.number for match in merged}
    return with_free_glosses(
        [match for match in matches if match.row.number not in left_out], entries, report
    )


def distinct(rows: list[Row], report: JobReport) -> list[Row]:
    first: dict[tuple[str, str], Row] = {}
    for row in rows:
        earlier = first.setdefault(("id", row.source_id) if row.source_id else ("gloss", row.gloss), row)
        if earlier != row:
            cause = _("Row %d has the same identifier.") if row.source_id else _("Row %d has the same gloss.")
            report.refuse(row_name(row.number, row.gloss), cause % earlier.number)
    return list(first.values())


def check_identifiers(matches: list[Match], entries: dict[int, Entry]) -> None:
    """Two spreadsheets may each count from 1. Taking one's numbers for the other's would rename every
    sign.
    """
    pairs = [
        (entries[match.sign].gloss, match.gloss)
        for match in matches
        if match.sign
        and match.row.source_id == entries[match.sign].source_id
        and match.row.source_id.isdecimal()
    ]
    others = [(old, new) for old, new in pairs if old.casefold() not in new.casefold()]
    if len(others) > FEW_RENAMES and len(others) > len(pairs) / 2:
        raise FileError(
            _(
                "Its identifiers belong to other signs here: %(old)s would become %(new)s, and so on. "
                "Give that column another name or use, or rename fewer signs at a time."
            )
            % {"old": others[0][0], "new": others[0][1]}
        )


def with_free_glosses(matches: list[Match], entries: dict[int, Entry], report: JobReport) -> list[Match]:
    moving = [match for match in matches if not match.sign or match.gloss != entries[match.sign].gloss]
    vacated = {match.sign for match in moving}
    taken = {entry.gloss for pk, entry in entries.items() if pk not in vacated}
    refused = set()
    for match in sorted(moving, key=lambda each: not each.sign):
        name = row_name(match.row.number, match.gloss)
        apart = f"{match.gloss}~{match.row.source_id}"
        if match.gloss in taken:
            if match.row.source_id and apart not in taken and not gloss_problem(apart):
                match.gloss = apart
                report.notes.append(
                    _("%(row)s shares its gloss, so it is %(gloss)s here.") % {"row": name, "gloss": apart}
                )
            elif match.sign:
                raise FileError(f"{name}: " + _("Another sign has this gloss."))
            else:
                report.refuse(name, _("Another sign has this gloss."))
                refused.add(match.row.number)
        taken.add(match.gloss)
    return [match for match in matches if match.row.number not in refused]
