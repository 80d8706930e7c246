"""All that an editor can say of a sign, as one plain value. Files, history and merging share it."""

from collections import defaultdict
from dataclasses import dataclass, field, fields
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from recognition.form.vocabulary import SignForm

from ..models import Relation, Sign, Translation
from ..models.lexicon import new_source_id

Words = dict[str, list[str]]  # one sense, by language
OWN_FIELDS = (
    "gloss",
    "source_id",
    "published",
    "notes",
    "former_ids",
    "other_glosses",
    "aliases",
    "columns",
    "form",
)
LABEL_FIELDS = ("regions", "topics")
RELATION_FIELDS = {
    "synonyms": Relation.Kind.SYNONYM,
    "variants": Relation.Kind.VARIANT,
    "homonyms": Relation.Kind.HOMONYM,
}
NAMES = {
    "gloss": _("Gloss"),
    "source_id": _("Identifier"),
    "published": _("Published"),
    "notes": _("Notes"),
    "former_ids": _("Former identifiers"),
    "other_glosses": _("Gloss in another language"),
    "aliases": _("Aliases"),
    "columns": _("Other columns"),
    "senses": _("Senses"),
    "form": _("Form"),
    "regions": _("Regions"),
    "topics": _("Topics"),
} | {name: kind.label for name, kind in RELATION_FIELDS.items()}


@dataclass
class Entry:
    """Sites store these as dicts, so a new field needs a default."""

    gloss: str
    source_id: str = field(default_factory=new_source_id)
    published: bool = True
    notes: str = ""
    former_ids: list[str] = field(default_factory=list)
    other_glosses: dict[str, str] = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    form: SignForm = field(default_factory=dict)
    senses: list[Words] = field(default_factory=list)
    # These five are sorted. Relations name the other sign by its gloss.
    regions: list[str] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    homonyms: list[str] = field(default_factory=list)

    @property
    def languages(self) -> list[str]:
        return [*(language for sense in self.senses for language in sense), *self.other_glosses]

    def words(self, language: str) -> list[list[str]]:
        """For each sense, its words in one language."""
        return [sense.get(language, []) for sense in self.senses]


def entries_of(signs: QuerySet[Sign]) -> dict[int, Entry]:
    """By the id of the sign, in a fixed number of queries."""
    entries = {row.pop("pk"): Entry(**row) for row in signs.values("pk", *OWN_FIELDS)}
    chosen = signs.order_by().values("pk")
    for sign, senses in stored_senses(chosen).items():
        entries[sign].senses = list(senses.values())
    for name in LABEL_FIELDS:
        links = getattr(Sign, name).through.objects.filter(sign__in=chosen)
        for sign, label in sorted(links.values_list("sign", f"{name.removesuffix('s')}__name")):
            getattr(entries[sign], name).append(label)
    relations = Relation.objects.filter(Q(sign__in=chosen) | Q(other__in=chosen))
    ends = {
        (sign, f"{kind}s", gloss)
        for own, other in (("sign", "other"), ("other", "sign"))
        for sign, kind, gloss in relations.filter(**{f"{other}__deleted": None}).values_list(
            own, "kind", f"{other}__gloss"
        )
    }
    for sign, name, gloss in sorted(ends):
        if sign in entries:
            getattr(entries[sign], name).append(gloss)
    return entries


def entry_of(sign: Sign) -> Entry:
    return entries_of(Sign.with_deleted.filter(pk=sign.pk))[sign.pk]


def stored_senses(signs: Any) -> dict[int, dict[int, Words]]:
    """For each of these signs' ids, its senses that have words, by their id and in order."""
    senses: dict[int, dict[int, Words]] = defaultdict(dict)
    rows = Translation.objects.filter(sense__sign__in=signs).order_by("sense__position", "sense", "pk")
    for sign, sense, language, text in rows.values_list("sense__sign", "sense", "language", "text"):
        senses[sign].setdefault(sense, {}).setdefault(language, []).append(text)
    return senses


def differences(before: Entry | None, after: Entry) -> list[tuple[str, str, str]]:
    """For people to read: each thing that differs, with its old and its new value."""
    old, new = (shown(entry) if entry else {} for entry in (before, after))
    return [
        (name, old.get(name, ""), new.get(name, "")) for name in old | new if old.get(name) != new.get(name)
    ]


def shown(entry: Entry) -> dict[str, str]:
    values: dict[str, str] = {}
    for name in (each.name for each in fields(Entry)):
        value = getattr(entry, name)
        if name == "senses":
            for number, sense in enumerate(value, 1):
                values |= {
                    f"{_('Sense')} {number} ({code})": ", ".join(words) for code, words in sense.items()
                }
        elif name == "other_glosses":
            values |= {f"{NAMES['gloss']} ({language})": gloss for language, gloss in value.items()}
        elif name == "columns":
            values |= {f"“{column}”": text for column, text in value.items()}
        elif name == "form":
            values |= {f"{NAMES[name]} ({slot})": chosen for slot, chosen in value.items()}
        elif name == "published":
            values[str(NAMES[name])] = str(_("yes") if value else _("no"))
        elif value:
            values[str(NAMES[name])] = value if isinstance(value, str) else ", ".join(value)
    return values
