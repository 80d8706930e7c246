"""A spreadsheet or an ECV as one table."""

import re
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import gettext as _

from ..formats.ecv import read_ecv
from ..formats.encodings import Decoder
from ..formats.files import FileError
from ..formats.table import SUFFIXES, Table, check_shape, read_table
from ..text import fold
from .mapping import recognised

SOURCE_URL = "Source URL"
UNPUBLISHED_NOTES = "Unpublished notes"
# Global Signbank: `Role: (PUBLISHED,N,text)`, joined by commas.
SIGNBANK_NOTE = re.compile(r"(?:^|(?<=\)), )[^:,()\n]{1,80}: ?\((True|False),\d+,")


@dataclass(frozen=True)
class LexiconFile:
    name: str
    table: Table
    vocabulary_name: str = ""


def read_lexicon(path: Path, decoder: Decoder, gloss_column: str = "") -> LexiconFile:
    if path.suffix.lower() == ".ecv":
        return read_vocabulary(path)
    if path.suffix.lower() not in SUFFIXES:
        raise FileError(_("A lexicon is a .csv, .tsv, .xlsx or .ecv file."))
    table = read_table(
        path, lambda cell: recognised(cell) or (cell and fold(cell) == fold(gloss_column)), decoder
    )
    if any(fold(column).startswith("annotation id gloss") for column in table.header):
        for _number, cells in table.rows:
            cells.update({column: from_signbank(cell) for column, cell in cells.items()})
        split_signbank_notes(table)
    return LexiconFile(path.name, table)


def read_vocabulary(path: Path) -> LexiconFile:
    vocabulary = read_ecv(path)
    rows = []
    for term in vocabulary.terms:
        cells = {"CVE_ID": term.id}
        for language, (gloss, meanings) in term.values.items():
            ending = f" ({language})" if language else ""
            cells |= {f"Gloss{ending}": gloss, f"Meanings{ending}": meanings}
        rows.append(cells | {SOURCE_URL: term.url})
    blank = {column: "" for cells in rows for column in cells}
    check_shape(len(rows), len(blank), len(rows) * len(blank))
    table = Table(list(blank), [(number, blank | cells) for number, cells in enumerate(rows, 1)])
    return LexiconFile(path.name, table, vocabulary.name)


def from_signbank(cell: str) -> str:
    """Global Signbank writes an empty choice as a dash, and wraps free text in extra quotes."""
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace("\\n", "\n").strip()
    return "" if cell == "-" else cell


def split_signbank_notes(table: Table) -> None:
    """It exports unpublished notes too. They get a column of their own, which visitors do not see."""
    column = next((each for each in table.header if fold(each) == "notes"), "")
    if not column or UNPUBLISHED_NOTES in table.header:
        return
    for _number, cells in table.rows:
        plain, *parts = SIGNBANK_NOTE.split(cells[column])
        notes = {"True": [plain] if plain else [], "False": []}
        for is_published, text in zip(parts[::2], parts[1::2], strict=True):
            notes[is_published].append(text.removesuffix(")").strip())
        cells[column] = "\n".join(notes["True"])
        cells[UNPUBLISHED_NOTES] = "\n".join(notes["False"])
    if table.values(UNPUBLISHED_NOTES):
        table.header.append(UNPUBLISHED_NOTES)
