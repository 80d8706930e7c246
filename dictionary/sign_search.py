"""Search by signing."""

from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from recognition.encoder import Encoder, Views
from recognition.form.index import CHOICE_WEIGHT
from recognition.form.vocabulary import Form
from recognition.index import Index
from recognition.landmarks import Floats
from recognition.storage import vectors_from_bytes

from .cards import Found
from .encoders import encoder_of
from .forms.search import forms_of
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


def search_signs(dictionary: Dictionary, views: list[Views], choices: Form | None = None) -> Answer:
    """`choices` of form count towards the order, over the whole dictionary."""
    recogniser = recogniser_of(dictionary)
    bonus = None
    if choices:
        weight = CHOICE_WEIGHT / recogniser.encoder.calibration.sharpness
        bonus = forms_of(dictionary).log_chances_of(recogniser.index.signs, choices) * weight
    vectors, signness = recogniser.encoder.embed_views(views)
    return answer_for(recogniser, vectors[0], float(signness[0]), bonus)


def answer_for(recogniser: Recogniser, vector: Floats, signness: float, bonus: Floats | None) -> Answer:
    """A sign whose bonus is minus infinity is left out."""
    index, calibration = recogniser.index, recogniser.encoder.calibration
    ranking = index.rank(vector, bonus)
    scores = ranking.scores
    if bonus is not None:
        bonuses = bonus[index.signs.searchsorted(ranking.signs)]
        scores = (scores + bonuses)[np.isfinite(bonuses)] - bonuses[:1][np.isfinite(bonuses[:1])].sum()
    if not len(scores):
        return Answer(match=False, found=[])
    confidences = calibration.confidences(scores, signness)[:RESULTS].tolist()
    found = [
        Found(int(ranking.signs[place]), ranking.references(place), round(each, 4))
        for place, each in enumerate(confidences)
    ]
    return Answer(calibration.is_match(float(scores[0]), signness), found)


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
