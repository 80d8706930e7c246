"""Keeping references' vectors in step with their dictionary's encoder."""

import numpy as np
from django.db import transaction
from django.db.models import Exists, OuterRef

from recognition.cleaning import clean
from recognition.encoder import Encoder, views_of
from recognition.form.describer import shipped_describer
from recognition.landmarks import Floats
from recognition.storage import clip_from_bytes, vectors_to_bytes
from recognition.trimming import trace

from ..models import Description, Dictionary, Landmarks, Reference, TunedEncoder, Vectors
from .encoders import encoder_of, loaded

BATCH = 200


def embed_missing(dictionary: Dictionary, encoder: Encoder) -> int:
    """Give each recorded reference its vector by this encoder, and its form. Returns how many lacked one."""
    embedded = Exists(Vectors.objects.filter(reference=OuterRef("pk"), encoder=encoder.id))
    described = Exists(Description.objects.filter(reference=OuterRef("pk"), describer=shipped_describer().id))
    missing = Reference.objects.filter(~embedded | ~described, sign__dictionary=dictionary, tracking__gt=0)
    keys = list(missing.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        clips = Landmarks.objects.filter(pk__in=keys[start : start + BATCH]).values_list("pk", "clip")
        add_vectors(encoder, {pk: trace(clean(clip_from_bytes(clip))) for pk, clip in clips})
    return len(keys)


def add_vectors(encoder: Encoder, traces: dict[int, Floats]) -> None:
    """`traces` is by the id of the reference."""
    if traces:
        views = views_of(np.stack(list(traces.values())))
        describer = shipped_describer()
        vectors = encoder.embed_views(views).vectors
        store_descriptions(
            describer.id,
            {pk: each.tobytes() for pk, each in zip(traces, describer.describe(views), strict=True)},
        )
        rows = [
            Vectors(reference_id=pk, encoder=encoder.id, values=vectors_to_bytes(vector))
            for pk, vector in zip(traces, vectors, strict=True)
        ]
        Vectors.objects.bulk_create(rows, ignore_conflicts=True)


def store_descriptions(describer: str, descriptions: dict[int, bytes]) -> None:
    Description.objects.bulk_create(
        (
            Description(reference_id=pk, describer=describer, values=values)
            for pk, values in descriptions.items()
        ),
        update_conflicts=True,
        unique_fields=["reference"],
        update_fields=["describer", "values"],
    )


def index_missing(dictionary: Dictionary) -> None:
    """Catch up, as after an upgrade that brought a new shipped encoder."""
    if embed_missing(dictionary, encoder_of(dictionary)):
        dictionary.revise()


def activate(dictionary: Dictionary, tuned: TunedEncoder | None) -> None:
    """Switch to this encoder, or to the shipped one. Searches use the old one until the end."""
    encoder = loaded(tuned)
    previous = encoder_of(dictionary)
    embed_missing(dictionary, encoder)
    with transaction.atomic():
        Dictionary.objects.filter(pk=dictionary.pk).update(tuned_encoder=tuned)
        # The row is locked now, so no reference can arrive between this and the switch.
        embed_missing(dictionary, encoder)
        dictionary.revise()
    dictionary.refresh_from_db()
    # The previous encoder's vectors stay, for searches under way and for a quick undo.
    Vectors.objects.filter(reference__sign__dictionary=dictionary).exclude(
        encoder__in=[encoder.id, previous.id]
    ).delete()
