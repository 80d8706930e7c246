"""Search by signing."""

from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from recognition.encoder import Encoder
from recognition.index import Index
from recognition.motion import Motion
from recognition.storage import vectors_from_bytes
from recognition.trimming import trace

from .cards import Found
from .encoders import encoder_of
from .models import Dictionary, Sign, Vectors
from .per_revision import PerRevision

RESULTS = 10
SIMILAR = 6


@dataclass(frozen=True)
class Recogniser:
    """An encoder with the index of its own vectors. They are cached as one, so they cannot be mixed."""

    encoder: Encoder
    index: Index


@dataclass(frozen=True)
class Answer:
    match: bool
    found: list[Found]


@PerRevision
def recogniser_of(dictionary: Dictionary) -> Recogniser:
    encoder = encoder_of(dictionary)
    return Recogniser(encoder, index_of(encoder, dictionary.signs.published()))


def index_of(encoder: Encoder, among: QuerySet[Sign]) -> Index:
    stored = Vectors.objects.filter(encoder=encoder.id, reference__sign__in=among, reference__removed=False)
    rows = list(stored.order_by("reference").values_list("reference__sign", "reference", "values"))
    counts = np.array([len(values) // encoder.size for _sign, _reference, values in rows], np.intp)
    signs, references = np.array([row[:2] for row in rows], np.intp).reshape(-1, 2).repeat(counts, 0).T
    vectors = vectors_from_bytes(b"".join(row[2] for row in rows), encoder.size)
    return Index(vectors, signs, references)


def search_signs(dictionary: Dictionary, motion: Motion) -> Answer:
    recogniser = recogniser_of(dictionary)
    query = recogniser.encoder.embed(trace(motion)[None])
    ranking = recogniser.index.rank(query.vectors[0])
    if not len(ranking.signs):
        return Answer(match=False, found=[])
    calibration = recogniser.encoder.calibration
    confidences = calibration.confidences(ranking.scores, float(query.signness[0]))
    found = [
        Found(int(sign), ranking.references(place), round(float(confidences[place]), 4))
        for place, sign in enumerate(ranking.signs[:RESULTS])
    ]
    return Answer(calibration.is_match(float(ranking.scores[0]), float(query.signness[0])), found)


def similar_signs(dictionary: Dictionary, sign: Sign, related: list[Sign]) -> list[Found]:
    """Look-alikes, apart from the signs that the entry already links to."""
    index = recogniser_of(dictionary).index
    centre = index.centre_of(sign.pk)
    if centre is None:
        return []
    linked = {sign.pk, *(other.pk for other in related)}
    ranking = index.rank(centre)
    places = [place for place, other in enumerate(ranking.signs) if other not in linked][:SIMILAR]
    return [Found(int(ranking.signs[place]), ranking.references(place)) for place in places]
