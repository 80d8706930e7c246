"""Which column of a lexicon file holds what."""

import re
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from ..editing.entries import NAMES, RELATION_FIELDS
from ..formats.files import FileError
from ..formats.languages import language_code, language_in, names
from ..formats.table import Table
from ..text import fold

OWN_ID = "Signary ID"
KEPT = " (kept)"  # ends the heading of an exported column that would otherwise be taken for a field
ROLES = {
    "columns": _("Keep as it is"),
    "gloss": NAMES["gloss"],
    "gloss_word": _("Gloss and translation"),
    "words": _("Translations"),
    "senses": _("Numbered senses"),
    "relations": _("Relations, as kind:GLOSS"),
    **{
        name: NAMES[name]
        for name in (
            "other_glosses",
            "source_id",
            "former_ids",
            "aliases",
            "published",
            "notes",
            "regions",
            "topics",
            *RELATION_FIELDS,
        )
    },
    "draft": _("Draft"),
    "form": _("Form, as Signary transcribes it"),
    "hands": _("Form: hands"),
    "area": _("Form: place"),
    "handshape": _("Form: handshape"),
    "passive_handshape": _("Form: the other hand's shape"),
    "movement": _("Form: movement"),
    "orientation": _("Form: palm"),
    "ignored": _("Leave out"),
}
GLOSS_ROLES = ("gloss", "gloss_word")
WORD_ROLES = ("gloss_word", "words", "senses")
# Headings without their case, accents, spaces and language. Earlier glosses and identifiers are likelier.
HEADINGS = {
    "gloss": "annotationidgloss idgloss gloss glosses glos glose glosse glosa glossa entryid sign signe sena "
    "sinal "
    "gebaar gebarde lemma headword",
    "gloss_word": "glossmain",
    "source_id": "signaryid signbankid cveid id signid identifier",
    "senses": "senses",
    "words": "translation translations meaning meanings sense keywords word words glosssecondary glossminor "
    "signbanktranslations traduction traductions sens mot mots traduccion significado palabra traducao "
    "palavra "
    "betekenis vertaling bedeutung ubersetzung",
    "published": "published inthewebdictionary public publie",
    "draft": "draft hidden private unpublished brouillon borrador rascunho",
    "notes": "notes note remarks comments comment usagenotes remarques commentaire notas opmerkingen",
    "regions": "regions region dialects dialect",
    "topics": "topics topic semanticfield signbanksemanticfield category theme tema categorie",
    "relations": "relationstoothersigns relations",
    "synonyms": "synonyms synonym synonymes",
    "variants": "variants variantes",
    "homonyms": "homonyms homonym homonymes",
    "aliases": "aliases",
    "former_ids": "formerids",
    "form": "signaryform",
    "hands": "handedness signtype20 signtype hands",
    "area": "majorlocation20 majorlocation location locationname",
    "handshape": "handshape20 stronghand handshapestrong handshape",
    "passive_handshape": "nondominanthandshape20 weakhand handshapeweak",
    "movement": "movement20 movementshape movement",
    "orientation": "absoluteorientationpalm",
}
KNOWN = {
    heading: (role, rank)
    for role, headings in HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}


@dataclass(frozen=True)
class Use:
    role: str = "columns"
    language: str = ""  # "" is the dictionary's main one


Mapping = dict[str, Use]


@lru_cache(maxsize=4096)
def recognised(heading: str) -> tuple[Use, int] | None:
    """What a heading suggests by itself, and its rank among those of that role."""
    if heading.endswith(KEPT) or len(heading) > 100:
        return None
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading)
    if (whole := "".join(re.findall(r"[^\W_]+", fold(heading)))) in KNOWN:
        role, rank = KNOWN[whole]
        return Use(role, "en" if whole in ("glossmain", "glosssecondary", "glossminor") else ""), rank
    if not (language := language_in(spaced)):
        return None
    words = re.findall(r"[^\W_]+", fold(re.sub(r"[(\[][^()\[\]]*[)\]]\s*$", "", spaced)))
    rest = "".join(word for word in words if word not in ("in", "en") and language_code(word) != language)
    if (not rest and (whole in names() or len(whole) == 2)) or whole == "glossmaori":
        return Use("words", language), 0
    role, rank = KNOWN.get(rest, ("", 0))
    return (Use(role, language), rank) if role in ("gloss", "words", "senses") else None


def recognised_columns(table: Table) -> dict[str, tuple[Use, int]]:
    """A heading can mislead, so the cells must fit it: `Nr` over 1, 2, 3 is not a language."""
    found = {}
    for column in table.header:
        if not (known := recognised(column)):
            continue
        values = table.values(column)
        is_numbers = bool(values) and all(value.replace(".", "").isdecimal() for value in values)
        if not (is_numbers and known[0].role == "words" and len(column) == 2):
            found[column] = known
    return found


def gloss_columns(table: Table) -> list[str]:
    """The likeliest, such as those of each language."""
    found = recognised_columns(table)
    candidates = [column for column in found if found[column][0].role in GLOSS_ROLES] or [
        column for column in found if fold(column) in ("word", "mot", "palabra", "palavra")
    ]
    likeliest = min((found[column][1] for column in candidates), default=0)
    return [column for column in candidates if found[column][1] == likeliest]


def suggest_mapping(table: Table, main: str) -> Mapping:
    """`main` is the column of the gloss, or empty."""
    found = recognised_columns(table)
    mapping = {column: found[column][0] if column in found else Use() for column in table.header}
    candidates = [column for column in found if mapping[column].role in GLOSS_ROLES]
    if main:
        use = mapping[main]
        mapping[main] = Use("gloss_word" if use.role in WORD_ROLES else "gloss", use.language)
    taken = {mapping[main].language} if main else set()
    for column in sorted(set(candidates) - {main}, key=lambda each: (found[each][1], each)):
        language = mapping[column].language
        mapping[column] = Use("other_glosses", language) if language and language not in taken else Use()
        taken.add(language)
    identifiers = [column for column in found if mapping[column].role == "source_id"]
    for column in sorted(identifiers, key=lambda each: found[each][1])[1:]:
        mapping[column] = Use()
    # ASL-LEX: a few entries share an EntryID.
    if main == "EntryID" and "Code" in mapping and not identifiers:
        mapping["Code"] = Use("source_id")
    return mapping


def column_named(table: Table, name: str) -> str:
    for column in sorted(table.header, key=lambda each: each != name):
        if fold(column) == fold(name):
            return column
    raise FileError(
        _("It has no column “%(name)s”. Its columns are: %(columns)s")
        % {"name": name, "columns": listed(table)}
    )


def listed(table: Table) -> str:
    names = ", ".join(table.header[:40])
    return f"{names}, …" if len(table.header) > 40 else names


def mapping_problem(mapping: Mapping) -> str:
    roles = [use.role for use in mapping.values()]
    if sum(role in GLOSS_ROLES for role in roles) != 1:
        return str(_("Choose one column as the gloss."))
    if roles.count("source_id") > 1 or roles.count("published") + roles.count("draft") > 1:
        return str(_("Only one column can be the identifier, and only one can say what is published."))
    return ""
