"""Who made a reference, and on what terms: `credits.csv` can say so for each file of a folder."""

from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ..formats.encodings import Decoder
from ..formats.files import FileError
from ..formats.table import read_table
from ..jobs.report import JobReport
from ..models import Reference
from ..models.references import CREDIT
from ..text import tidy

CREDITS = "credits.csv"
COLUMNS = {name: name for name in ("file", "gloss", "published", *CREDIT)} | {"license": "licence"}


def credit_problem(credit: dict[str, str]) -> str:
    for name, value in credit.items():
        try:
            Reference._meta.get_field(name).run_validators(value)  # type: ignore[union-attr]
        except ValidationError as error:
            return f"{name}: {error.messages[0]}"
    return ""


def read_credits(path: Path, decoder: Decoder, report: JobReport) -> dict[str, dict[str, str]]:
    """For each file that it lists, the cells that are filled."""
    try:
        table = read_table(path, lambda cell: cell.lower() in COLUMNS, decoder)
        if "file" not in map(str.lower, table.header) or table.refused:
            raise FileError(_("It needs a column named file, and no row longer than its header."))
    except FileError as error:
        raise FileError(f"{CREDITS}: {error}") from None
    used = {column: COLUMNS[column.lower()] for column in table.header if column.lower() in COLUMNS}
    for column in table.header:
        if column not in used:
            report.leave_out(f"{CREDITS}: {column}", _("This column is not used."))
    # A blank under `published` is not a yes.
    blanks = {"published": "no"} if "published" in used.values() else {}
    rows = [
        blanks | {name: tidy(cells[column]) for column, name in used.items() if cells[column]}
        for _number, cells in table.rows
    ]
    return {row.pop("file", "").replace("\\", "/").casefold(): row for row in rows}
