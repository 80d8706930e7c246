"""A lexicon as a file that imports back to the same signs."""

from collections.abc import Callable, Iterator
from typing import IO

from django.utils.translation import gettext as _

from recognition.form.transcription import transcribe

from ..editing.entries import LABEL_FIELDS, RELATION_FIELDS, Entry, entries_of
from ..editing.glosses import own_gloss
from ..formats.cells import write_list, write_senses
from ..formats.ecv import Term, Vocabulary, write_ecv
from ..formats.files import FileError
from ..formats.table import write_table
from ..models import Dictionary
from .mapping import KEPT, OWN_ID, recognised
from .reader import SOURCE_URL

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ecv")


def export_lexicon(dictionary: Dictionary, suffix: str, file: IO[bytes]) -> None:
    """Tables are for editors, and hold everything. An ECV cannot mark a draft, so it has none."""
    if suffix not in SUFFIXES:
        raise FileError(_("A lexicon is a .csv, .tsv, .xlsx or .ecv file."))
    if suffix == ".ecv":
        file.write(vocabulary_of(dictionary, lambda _sign, entry: entry.columns.get(SOURCE_URL, "")))
    else:
        write_table(rows_of(dictionary), suffix, file)


def languages_of(dictionary: Dictionary, entries: list[Entry]) -> list[str]:
    return list(
        dict.fromkeys(dictionary.languages + sorted({code for each in entries for code in each.languages}))
    )


def rows_of(dictionary: Dictionary) -> Iterator[list[str]]:
    entries = list(entries_of(dictionary.signs.order_by("pk")).values())
    languages = languages_of(dictionary, entries)
    glossed = [code for code in languages if any(code in entry.other_glosses for entry in entries)]
    columns = list(dictionary.columns.values_list("name", flat=True))
    lists = (*LABEL_FIELDS, *RELATION_FIELDS, "aliases", "former_ids")
    yield [
        OWN_ID,
        "ID gloss",
        *(f"Gloss ({code})" for code in glossed),
        *(f"Senses ({code})" for code in languages),
        "Published",
        "Notes",
        "Signary form",
        *(name.replace("_", " ").capitalize() for name in lists),
        *(name + KEPT * bool(recognised(name) or name.endswith(KEPT)) for name in columns),
    ]
    for entry in entries:
        yield [
            entry.source_id,
            entry.gloss,
            *(entry.other_glosses.get(code, "") for code in glossed),
            *(write_senses(entry.words(code), numbered=True) for code in languages),
            "yes" if entry.published else "no",
            entry.notes,
            transcribe(entry.form),
            *(write_list(getattr(entry, name)) for name in lists),
            *(entry.columns.get(name, "") for name in columns),
        ]


def vocabulary_of(dictionary: Dictionary, url_of: Callable[[int, Entry], str]) -> bytes:
    entries = entries_of(dictionary.signs.published().order_by("pk"))
    # The language of the ID glosses comes first, which is where an import looks for them.
    languages = sorted(
        languages_of(dictionary, list(entries.values())),
        key=lambda code: sum(code in entry.other_glosses for entry in entries.values()),
    )
    terms = [
        Term(
            entry.source_id,
            {
                code: (
                    entry.other_glosses.get(code, own_gloss(entry.gloss, entry.source_id)),
                    write_senses(entry.words(code)),
                )
                for code in languages
            },
            url_of(sign, entry),
        )
        for sign, entry in entries.items()
    ]
    return write_ecv(Vocabulary(dictionary.vocabulary_name or dictionary.slug, terms), languages)
