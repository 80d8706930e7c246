"""Search by signing."""

from array import array
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from recognition.cleaning import clean
from recognition.clip import Clip
from recognition.encoder import Encoder, Views, views_of
from recognition.form.describer import shipped_describer
from recognition.form.index import CHOICE_WEIGHT
from recognition.form.vocabulary import SignForm, form_of
from recognition.index import Index
from recognition.landmarks import Floats
from recognition.motion import Motion
from recognition.trimming import trace

from ..models import Dictionary, Sign, Vectors
from ..models.references import published_references
from ..references.encoders import encoder_of
from .by_form import form_index_of
from .cards import Card, Found, cards_for
from .revision_cache import RevisionCache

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


@dataclass(frozen=True)
class SignSearch:
    match: bool
    cards: list[Card]
    motion: Motion
    views: list[Views]

    def describe(self) -> SignForm:
        """The form of what was signed."""
        return form_of(shipped_describer().describe(self.views)["codes"][0])


@RevisionCache
def recogniser_of(dictionary: Dictionary) -> Recogniser:
    encoder = encoder_of(dictionary)
    return Recogniser(encoder, index_of(encoder, dictionary.signs.published()))


@recogniser_of.updater
def update(dictionary: Dictionary, old: Recogniser, signs: set[int]) -> Recogniser:
    changed = index_of(old.encoder, dictionary.signs.published().filter(pk__in=signs))
    return Recogniser(old.encoder, old.index.updated(signs, changed))


def index_of(encoder: Encoder, among: QuerySet[Sign]) -> Index:
    stored = Vectors.objects.filter(
        published_references("reference__"), encoder=encoder.id, reference__sign__in=among
    )
    rows = stored.values_list("reference__sign", "reference", "values")
    # Packed as they come: a list of 100,000 rows would stay in the worker's memory.
    content = bytearray()
    owners = array("q")
    for sign, reference, values in rows.iterator(5000):
        content += values
        owners.extend((sign, reference) * (len(values) // encoder.size))
    signs, references = np.frombuffer(owners, np.int64).reshape(-1, 2).T
    return Index(np.frombuffer(content, np.int8).reshape(-1, encoder.size), signs, references)


def search_by_sign(dictionary: Dictionary, clip: Clip, choices: SignForm, language: str) -> SignSearch:
    """`choices` of form count towards the order, over the whole dictionary."""
    motion = clean(clip)
    views = views_of(trace(motion)[None])
    recogniser = recogniser_of(dictionary)
    bonus = None
    if choices:
        weight = CHOICE_WEIGHT / recogniser.encoder.calibration.sharpness
        bonus = form_index_of(dictionary).log_chances_of(recogniser.index.signs, choices) * weight
    vectors, signness = recogniser.encoder.embed_views(views)
    answer = answer_for(recogniser, vectors[0], float(signness[0]), bonus)
    return SignSearch(answer.match, cards_for(answer.found, dictionary, language), motion, views)


def answer_for(recogniser: Recogniser, vector: Floats, signness: float, bonus: Floats | None) -> Answer:
    """A sign whose bonus is minus infinity is left out."""
    ranking = recogniser.index.rank(vector, bonus)
    scores = ranking.scores
    if bonus is not None:
        bonuses = bonus[recogniser.index.signs.searchsorted(ranking.signs)]
        allowed = np.isfinite(bonuses)
        scores = (scores + bonuses)[allowed]
        if len(scores):
            scores -= bonuses[0]  # the first keeps its own score, by which a match is judged
    if not len(scores):
        return Answer(match=False, found=[])
    calibration = recogniser.encoder.calibration
    confidences = calibration.confidences(scores, signness)[:RESULTS].tolist()
    found = [
        Found(int(ranking.signs[place]), ranking.references(place), round(confidence, 4))
        for place, confidence in enumerate(confidences)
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
