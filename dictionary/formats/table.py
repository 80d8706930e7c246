"""Tables in CSV, TSV and XLSX files."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO

from defusedxml import DefusedXmlException
from django.utils.translation import gettext as _

from ..text import plain_text
from .encodings import Decoder
from .files import MAX_TEXT, FileError, check_size
from .zips import open_zip

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
SEPARATORS = ",;\t|"
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000
# Where a spreadsheet's empty cells end.
MAX_BLANK_ROW = 1_048_576
MAX_BLANK_COLUMN = 16_384
MAX_HEADING = 180
MAX_XLSX_CELL = 32_767
TOP = 40  # rows in which the header may lie
# A spreadsheet runs a cell that starts so. An apostrophe in front makes it text.
FORMULA = re.compile(r"'*[=+\-@]")
# How a workbook writes a control character, as in _x000D_, or the underscore of text that looks like one.
XLSX_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)

Line = tuple[int, list[str]]  # a row's number as its editor shows it, and its cells
IsHeading = Callable[[str], object]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[tuple[int, dict[str, str]]]
    refused: list[tuple[int, str]] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # what, and why

    def values(self, column: str) -> list[str]:
        return [cells[column] for _number, cells in self.rows if cells[column]]


def row_name(number: int, gloss: str = "") -> str:
    return _("Row %d") % number + (f" ({gloss[:60]})" if gloss else "")


def read_table(path: Path, is_heading: IsHeading, decoder: Decoder) -> Table:
    """`is_heading` knows the caller's column names, which show where the header and the separator are."""
    if path.suffix.lower() == ".xlsx":
        return read_xlsx(path, is_heading)
    return read_csv(decoder.read(path), is_heading)


def read_csv(text: str, is_heading: IsHeading) -> Table:
    def lines(separator: str, *, strict: bool = False) -> Iterator[Line]:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
        )
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                yield (
                    number,
                    [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in cells],
                )
        except csv.Error as error:
            if strict:
                cause = _(
                    "Row %(row)d has a misplaced quotation mark or a cell that is too long (%(error)s)."
                )
                raise FileError(cause % {"row": number + 1, "error": error}) from None

    separator = max(SEPARATORS, key=lambda each: find_header(lines(each), is_heading)[0])
    return table_of(lambda: lines(separator, strict=True), is_heading)


def read_xlsx(path: Path, is_heading: IsHeading) -> Table:
    import openpyxl  # a fifth of a second, which web workers seldom need

    check_size(path, MAX_TEXT)
    open_zip(path, 10 * MAX_TEXT).close()

    def lines(name: str) -> Iterator[Line]:
        sheet = book[name]
        sheet.reset_dimensions()
        return enumerate((list(map(cell_text, row)) for row in sheet.iter_rows(values_only=True)), 1)

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            scores = {
                sheet.title: find_header(lines(sheet.title), is_heading)[0] for sheet in book.worksheets
            }
            name = max(scores, key=lambda each: scores[each][0])
            table = table_of(lambda: lines(name), is_heading)
    except FileError:
        raise
    except Exception as error:  # openpyxl has no error class of its own
        if isinstance(error.__cause__ or error, DefusedXmlException):
            raise FileError(_("It defines XML entities, which are not allowed.")) from None
        raise FileError(_("It is not a workbook that can be read (%s).") % error) from None
    cause = _("Only the sheet “%s” was read. Save each other sheet as its own file.") % name
    table.left_out.extend((other, cause) for other, score in scores.items() if other != name and any(score))
    return table


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return XLSX_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else str(value)


def find_header(lines: Iterable[Line], is_heading: IsHeading) -> tuple[tuple[int, int, int], int]:
    """How much the top of the file looks like a table, and the number of its header's row."""
    top = [(number, cells) for number, cells in islice(lines, TOP) if "".join(cells).strip()]
    if not top:
        return (0, 0, 0), 0
    [(width, even)] = Counter(len(cells) for _number, cells in top).most_common(1)
    filled = {number: sum(bool(cell.strip()) for cell in cells) for number, cells in top}
    # A title fills few cells. Below the first full row, a known name is more likely someone's data.
    full = next(place for place, (number, _cells) in enumerate(top) if filled[number] == max(filled.values()))
    known = {
        number: sum(bool(is_heading(plain_text(cell))) for cell in cells[:MAX_COLUMNS])
        for number, cells in top[: full + 1]
    }
    header = max(known, key=lambda number: (known[number], 3 * filled[number] > 2 * max(filled.values())))
    return (known[header], even * (width > 1), width), header


def table_of(lines: Callable[[], Iterator[Line]], is_heading: IsHeading) -> Table:
    start = find_header(lines(), is_heading)[1]
    if not start:
        raise FileError(_("It is empty."))
    rows = ((number, list(map(plain_text, cells))) for number, cells in bounded(lines()) if number >= start)
    headings = next(rows)[1]
    check_shape(0, len(headings))
    names = distinct_names(headings)
    table = Table(names, [])
    above = islice(lines(), start - 1)
    cause = _("It lies above the header.")
    table.left_out.extend((row_name(number), cause) for number, cells in above if "".join(cells).strip())
    for number, cells in rows:
        if any(cells):
            check_shape(number, len(names), len(table.rows) * len(names))
        if any(cells[len(names) :]):
            table.refused.append(
                (number, _("It has more cells than the header. Name their column, or quote the text."))
            )
        elif any(cells) and cells != headings:
            table.rows.append((number, dict(zip(names, cells + [""] * len(names), strict=False))))
    table.header[:] = [
        name for name, heading in zip(names, headings, strict=True) if heading or table.values(name)
    ]
    return table


def check_shape(rows: int, columns: int, cells: int = 0) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise too_large()


def too_large() -> FileError:
    return FileError(_("It has over 200,000 rows, 1,000 columns or 10 million cells."))


def bounded(lines: Iterable[Line]) -> Iterator[Line]:
    """A few bytes of XLSX can stand for any number of empty rows and cells."""
    seen = 0
    for number, cells in lines:
        seen += len(cells)
        if number > MAX_BLANK_ROW or len(cells) > MAX_BLANK_COLUMN or seen > 3 * MAX_CELLS:
            raise too_large()
        yield number, cells


def distinct_names(headings: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = " ".join(heading.split())[:MAX_HEADING] or f"Column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def write_table(rows: Iterable[list[str]], suffix: str, file: IO[bytes]) -> None:
    if suffix == ".xlsx":
        return write_xlsx(rows, file)
    # Without the byte-order mark, Excel misreads accents.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    # Every cell is quoted, so that a spreadsheet that splits at semicolons finds no formula inside one.
    csv.writer(text, delimiter="," if suffix == ".csv" else "\t", quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if FORMULA.match(cell) else cell for cell in map(plain_text, row)] for row in rows
    )
    text.detach()


def write_xlsx(rows: Iterable[list[str]], file: IO[bytes]) -> None:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    def as_text(text: str) -> object:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    texts = [[XLSX_ESCAPE.sub(r"_x005F\g<0>", plain_text(text)) for text in row] for row in rows]
    if any(len(text) > MAX_XLSX_CELL for row in texts for text in row):
        raise FileError(_("A cell has more than the 32,767 characters that XLSX holds. Export CSV instead."))
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for row in texts:
        sheet.append([as_text(text) if text.startswith(("=", "#")) else text or None for text in row])
    book.save(file)
