"""A dictionary's forms, and the choices that a request makes among them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from django.db.models import QuerySet

from recognition.form.describer import shipped_describer
from recognition.form.descriptions import DESCRIPTION
from recognition.form.index import FormIndex
from recognition.form.transcription import WHOLE, TranscriptionError, read_transcription
from recognition.form.vocabulary import SLOTS, SignForm

from ..models import Description, Dictionary, Sign
from ..models.references import published_references
from .by_word import search_words
from .revision_cache import RevisionCache


def form_index(signs: QuerySet[Sign]) -> FormIndex:
    stored = Description.objects.filter(
        published_references("reference__"), describer=shipped_describer().id, reference__sign__in=signs
    )
    content = bytearray()
    owners = []
    for sign, values in stored.order_by("reference").values_list("reference__sign", "values").iterator():
        content += values
        owners.append(sign)
    curated = dict(signs.exclude(form={}).values_list("pk", "form"))
    return FormIndex(np.frombuffer(content, DESCRIPTION), np.array(owners, np.intp), curated)


@RevisionCache
def form_index_of(dictionary: Dictionary) -> FormIndex:
    return form_index(dictionary.signs.published())


@form_index_of.updater
def update(dictionary: Dictionary, old: FormIndex, signs: set[int]) -> FormIndex:
    return old.updated(signs, form_index(dictionary.signs.published().filter(pk__in=signs)))


def choices_in(parameters: Mapping[str, Any]) -> SignForm:
    choices = {name: parameters[name].strip().lower() for name in SLOTS if parameters.get(name, "").strip()}
    for name, value in choices.items():
        if value not in SLOTS[name].unit.values:
            raise TranscriptionError(f"{name} must be one of {', '.join(SLOTS[name].unit.names)}.")
    return choices


def find_signs(dictionary: Dictionary, query: str, choices: SignForm) -> list[int]:
    """By a word, by a transcription, by choices of form, or by a word and then by those."""
    if WHOLE.fullmatch(" ".join(query.lower().split())):
        return form_index_of(dictionary).look_up(read_transcription(query) | choices)
    if not query:
        return form_index_of(dictionary).rank(choices)
    signs = search_words(dictionary, query)
    if not choices:
        return signs
    chances = form_index_of(dictionary).log_chances_of(np.array(signs, np.intp), choices)
    return [signs[place] for place in np.argsort(-chances, kind="stable")]
