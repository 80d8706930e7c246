"""Which stored sense a changed one is, so that the examples chosen for it stay with it."""

from collections import defaultdict

from django.db.models import ManyToOneRel, QuerySet

from ..models import Sense, Translation
from .entries import Words
from .journal import RowChange, snapshot


def match_senses(stored: dict[int, Words], senses: list[Words]) -> list[int | None]:
    """For each sense, the stored one that shares a word with it."""
    free = {pk: {text for texts in words.values() for text in texts} for pk, words in stored.items()}
    found = []
    for words in senses:
        shared = {
            pk: sum(len(known.intersection(texts)) for texts in words.values()) for pk, known in free.items()
        }
        best = max((pk for pk in shared if shared[pk]), key=shared.__getitem__, default=None)
        free.pop(best or 0, None)
        found.append(best)
    return found


def same_senses(stored: dict[int, Words], senses: list[Words]) -> list[int | None]:
    """As `match_senses`, but one that shares no word is a rewording of the sense whose place it has."""
    found = match_senses(stored, senses)
    for place, pk in enumerate(list(stored)[: len(senses)]):
        if found[place] is None and pk not in found:
            found[place] = pk
    return found


def dropped_sense_rows(senses: QuerySet[Sense]) -> dict[int, list[RowChange]]:
    """By sign: what deleting these senses does, for those that another app refers to, as examples do."""
    links = defaultdict(list)
    for relation in Sense._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Translation:
            column = relation.field.attname
            referring = relation.field.model._base_manager.filter(**{f"{column}__in": senses})
            for pk, values in snapshot(referring, [column]).items():
                links[values[column]].append(
                    RowChange(referring.model._meta.label, pk, values, {column: None})
                )
    rows: dict[int, list[RowChange]] = defaultdict(list)
    for pk, sense in snapshot(Sense.objects.filter(pk__in=links)).items():
        translations = snapshot(Translation.objects.filter(sense=pk))
        rows[sense["sign_id"]] += [
            RowChange(Sense._meta.label, pk, sense, None),
            *(RowChange(Translation._meta.label, *each, None) for each in translations.items()),
            *links[pk],
        ]
    return rows
