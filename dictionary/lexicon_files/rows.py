"""What each row of a lexicon file says."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest

from django.utils.translation import gettext as _

from recognition.form.transcription import TranscriptionError, read_transcription
from recognition.form.vocabulary import SLOTS, SignForm

from ..editing.entries import LABEL_FIELDS, RELATION_FIELDS
from ..editing.glosses import gloss_problem
from ..formats.cells import TICKS, is_published, read_list, read_senses
from ..formats.files import FileError
from ..formats.table import Table, row_name
from ..jobs.report import JobReport
from ..models.labels import MAX_LABEL
from ..models.lexicon import MAX_TRANSLATION
from ..text import fold, tidy
from .mapping import GLOSS_ROLES, KEPT, WORD_ROLES, Mapping

LISTS = (*LABEL_FIELDS, *RELATION_FIELDS, "aliases", "former_ids")


@dataclass
class Row:
    """A key is missing where the file has no such column, and empty where the cell is."""

    number: int = field(compare=False)
    gloss: str = ""
    source_id: str = ""
    published: bool | None = None
    published_if_new: bool = True
    notes: str | None = None
    words: dict[str, list[list[str]]] = field(default_factory=dict)  # by language, then by sense
    other_glosses: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    columns: dict[str, str] = field(default_factory=dict)
    form: SignForm | None = None
    form_columns: dict[str, str] = field(default_factory=dict)  # by slot, the kept column that describes it


def read_rows(table: Table, mapping: Mapping, language: str, report: JobReport) -> list[Row]:
    if not table.rows and not table.refused:
        raise FileError(_("It has no rows under its header."))
    for number, cause in table.refused:
        report.refuse(row_name(number), cause)
    rows = []
    for number, cells in table.rows:
        try:
            rows.append(row_of(number, cells, mapping, language))
        except FileError as error:
            report.refuse(row_name(number), error)
    for column, use in mapping.items():
        if use.role in ("published", "draft"):
            read_blanks(rows, table.values(column), use.role)
    return rows


def read_blanks(rows: list[Row], values: list[str], role: str) -> None:
    """Among ticks, a blank is a no. Where some rows say that they are published, a blank does not."""
    is_ticked = bool(values) and all(fold(value) in TICKS for value in values)
    names_published = any(row.published for row in rows) or (role == "published" and not values)
    for row in rows:
        if row.published is None and is_ticked:
            row.published = role == "draft"
        elif row.published is None:
            row.published_if_new = not names_published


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
        elif role in ("published", "draft") and cell:
            row.published = is_published(cell, column, yes_is_draft=role == "draft")
        elif role == "notes":
            row.notes = "\n".join(filter(None, [row.notes, cell]))
        elif role in LISTS:
            row.lists[role] += map(tidy, read_list(cell))
        elif role == "relations":
            add_relations(row, cell, column)
    check(row)
    return row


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
