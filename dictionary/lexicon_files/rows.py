"""From a lexicon file to what each of its rows says."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from django.utils.translation import gettext as _

from recognition.form.transcription import TranscriptionError, read_transcription
from recognition.form.vocabulary import SLOTS, SignForm

from ..editing.entries import LABEL_FIELDS, RELATION_FIELDS
from ..editing.glosses import gloss_problem
from ..formats.cells import read_list, read_senses
from ..formats.ecv import read_ecv
from ..formats.files import FileError
from ..formats.table import SUFFIXES, Table, check_shape, read_table
from ..models.labels import MAX_LABEL
from ..models.lexicon import MAX_TRANSLATION
from ..text import fold, tidy
from .mapping import GLOSS_ROLES, KEPT, WORD_ROLES, Mapping, recognised

SOURCE_URL = "Source URL"
LISTS = (*LABEL_FIELDS, *RELATION_FIELDS, "aliases", "former_ids")
YES = {
    "true",
    "yes",
    "y",
    "1",
    "x",
    "published",
    "oui",
    "vrai",
    "si",
    "sim",
    "ja",
    "wahr",
    "waar",
    "verdadero",
}
NO = {"false", "no", "n", "0", "draft", "non", "faux", "nao", "nee", "nein", "falsch", "onwaar", "falso"}


@dataclass(frozen=True)
class LexiconFile:
    name: str
    table: Table
    vocabulary_name: str = ""


@dataclass
class Row:
    """A key is missing where the file has no such column, and empty where the cell is."""

    number: int = field(compare=False)
    gloss: str = ""
    source_id: str = ""
    published: bool | None = None
    notes: str | None = None
    words: dict[str, list[list[str]]] = field(default_factory=dict)  # by language, then by sense
    other_glosses: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    columns: dict[str, str] = field(default_factory=dict)
    form: SignForm | None = None
    form_columns: dict[str, str] = field(default_factory=dict)  # by slot, the kept column that describes it


def read_lexicon(path: Path, gloss_column: str = "") -> LexiconFile:
    if path.suffix.lower() in SUFFIXES:
        table = read_table(path, lambda cell: recognised(cell) or (cell and fold(cell) == fold(gloss_column)))
        if any(fold(column).startswith("annotation id gloss") for column in table.header):
            for _number, cells in table.rows:
                cells.update({column: from_signbank(cell) for column, cell in cells.items()})
        return LexiconFile(path.name, table)
    if path.suffix.lower() != ".ecv":
        raise FileError(_("A lexicon is a .csv, .tsv, .xlsx or .ecv file."))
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


def row_of(number: int, cells: dict[str, str], mapping: Mapping, main_language: str) -> Row:
    row = Row(number)
    for column, use in mapping.items():
        cell = cells[column]
        role = use.role
        language = use.language or main_language
        if role in GLOSS_ROLES:
            row.gloss = tidy(cell)
        if role in WORD_ROLES:
            senses = read_senses(cell, numbered=role == "senses")
            both = zip_longest(row.words.get(language, []), senses, fillvalue=list[str]())
            row.words[language] = [list(dict.fromkeys(first + second)) for first, second in both]
        elif role == "columns":
            row.columns[column.removesuffix(KEPT)] = cell
        elif role in SLOTS:
            row.columns[column] = cell
            row.form_columns[role] = column
        elif role == "form":
            try:
                row.form = read_transcription(cell) if cell else {}
            except TranscriptionError as error:
                raise FileError(error) from None
        elif role == "source_id":
            row.source_id = tidy(cell)
        elif role == "other_glosses":
            row.other_glosses[language] = tidy(cell)
        elif role == "published" and cell:
            row.published = yes_or_no(cell, column)
        elif role == "notes":
            row.notes = "\n".join(filter(None, [row.notes, cell]))
        elif role in LISTS:
            row.lists[role] += map(tidy, read_list(cell))
        elif role == "relations":
            add_relations(row, cell, column)
    check(row)
    return row


def yes_or_no(cell: str, column: str) -> bool:
    if fold(cell) not in YES | NO:
        raise FileError(
            _("%(column)s is “%(cell)s”: write yes or no.") % {"column": column, "cell": cell[:40]}
        )
    return fold(cell) in YES


def add_relations(row: Row, cell: str, column: str) -> None:
    """Kinds that Signary lacks, such as antonyms, are kept as text."""
    items = [(f"{fold(item.partition(':')[0])}s", item) for item in read_list(cell)]
    for name in RELATION_FIELDS:
        row.lists[name] += [tidy(item.partition(":")[2]) for kind, item in items if kind == name]
    row.columns[column] = ", ".join(item for kind, item in items if kind not in RELATION_FIELDS)


def check(row: Row) -> None:
    if problem := gloss_problem(row.gloss):
        raise FileError(problem)
    if any(
        len(word) > MAX_TRANSLATION for senses in row.words.values() for words in senses for word in words
    ):
        raise FileError(_("A translation has at most %(most)d characters.") % {"most": MAX_TRANSLATION})
    names = [
        row.source_id,
        *row.other_glosses.values(),
        *(name for each in row.lists.values() for name in each),
    ]
    if any(len(name) > MAX_LABEL for name in names):
        raise FileError(_("An identifier or a name has at most %d characters.") % MAX_LABEL)
