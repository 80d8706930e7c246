"""Which sign each row of a lexicon file is, and the gloss that it will have."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from ..editing.entries import Entry
from ..editing.glosses import gloss_problem, own_gloss
from ..editing.resolver import How, Resolver
from ..formats.files import FileError
from ..formats.table import row_name
from ..jobs.report import JobReport
from ..models.lexicon import is_random_id
from .hand_edits import HandEdits
from .rows import Row


@dataclass
class Match:
    row: Row
    sign: int | None
    gloss: str
    how: How = How.UNKNOWN


def match_rows(
    rows: list[Row], entries: dict[int, Entry], resolver: Resolver, edits: HandEdits, report: JobReport
) -> list[Match]:
    """By identifier, gloss, gloss in another letter case, former identifier, and earlier gloss."""
    matches = [Match(row, None, row.gloss) for row in distinct(rows, report)]
    current = {entry.source_id: pk for pk, entry in entries.items()}

    def by_name(row: Row, how: How) -> int | None:
        found = resolver.by_name(row.gloss)
        return found.sign if found.how == how else None

    def by_former_id(row: Row) -> int | None:
        found = resolver.by_identifier(row.source_id)
        return found.sign if found.how == How.ID else None

    def by_earlier_gloss(row: Row) -> int | None:
        """Any other alias is only what annotators write, and may be a sign in its own right."""
        sign = by_name(row, How.ALIAS)
        if not sign or (row.source_id and not is_random_id(entries[sign].source_id)):
            return None
        return (
            sign
            if resolver.caseless(row.gloss) in map(resolver.caseless, edits.earlier_glosses(sign))
            else None
        )

    claimed: set[int] = set()
    for how, find in (
        (How.ID, lambda row: current.get(row.source_id)),
        (How.GLOSS, lambda row: resolver.living.get(row.gloss)),
        (How.CASE, lambda row: by_name(row, How.CASE)),
        (How.ID, by_former_id),
        (How.ALIAS, by_earlier_gloss),
    ):
        for match in matches:
            if not match.sign and (sign := find(match.row)) and sign not in claimed:
                claimed.add(sign)
                match.sign = sign
                match.how = how
                if not renames(match.row, entries[sign]) or edits.keeps_gloss(sign, match.gloss):
                    match.gloss = entries[sign].gloss
    usable = [match for match in matches if match.sign or is_new(match.row, resolver, claimed, report)]
    return with_free_glosses(usable, entries, report)


def renames(row: Row, entry: Entry) -> bool:
    return row.source_id == entry.source_id and row.gloss != own_gloss(entry.gloss, entry.source_id)


def is_new(row: Row, resolver: Resolver, claimed: set[int], report: JobReport) -> bool:
    """Of a row that matched no sign. If it is not new either, the report says why."""
    found = resolver.by_identifier(row.source_id) if row.source_id else resolver.by_name(row.gloss)
    name = row_name(row.number, row.gloss)
    if found.how in (How.MERGED, How.DELETED):
        report.leave_out(name, resolver.why_not(found))
    elif found.how == How.ID:  # a former one, of a sign that has a row of its own
        report.leave_out(name, resolver.why_not(found._replace(how=How.MERGED)))
    elif found.how == How.SEVERAL and not claimed.issuperset(found.signs):
        report.refuse(name, resolver.why_not(found))
    else:
        return True
    return False


def distinct(rows: list[Row], report: JobReport) -> list[Row]:
    first: dict[tuple[str, str], Row] = {}
    for row in rows:
        earlier = first.setdefault(("id", row.source_id) if row.source_id else ("gloss", row.gloss), row)
        if earlier != row:
            cause = _("Row %d has the same identifier.") if row.source_id else _("Row %d has the same gloss.")
            report.refuse(row_name(row.number, row.gloss), cause % earlier.number)
    return list(first.values())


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
