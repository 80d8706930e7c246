"""What to ask next, and when to ask it again, by FSRS."""

import random
from datetime import datetime

import fsrs
from django.db import transaction
from django.utils import timezone

from dictionary.models import Dictionary, Sign
from dictionary.search.by_sign import recogniser_of
from dictionary.search.headwords import headwords_of
from dictionary.text import fold

from .collections import Collection, pictured_signs
from .models import Learner, Progress

OPTIONS = 4
SAME_SIGN = 0.7  # two signs this alike would both be right answers
SCHEDULER = fsrs.Scheduler()


def next_question(
    dictionary: Dictionary, learner: Learner | None, way: str, collection: Collection | None
) -> int | datetime | None:
    """The sign that is longest due, or else a new one. When there is neither, the time of the next review."""
    possible = set(pictured_signs(dictionary))
    if way == Progress.Way.SIGN:
        possible.intersection_update(recogniser_of(dictionary).index.signs.tolist())
    if collection:
        possible.intersection_update(collection.signs)
    known = learner.progress.filter(way=way).values_list("sign", "due") if learner else ()
    due = {sign: when for sign, when in known if sign in possible}
    soonest = min(due, key=due.__getitem__, default=None)
    if soonest and due[soonest] <= timezone.now():
        return soonest
    if new := list(possible - due.keys()):
        return random.choice(new)
    return due[soonest] if soonest else None


def options_for(
    dictionary: Dictionary, sign: Sign, language: str, collection: Collection | None
) -> list[int]:
    """The sign among others, none of which shares a word with it or looks the same."""
    headwords = headwords_of(dictionary)
    index = recogniser_of(dictionary).index

    def words(pk: int) -> set[str]:
        return set(map(fold, headwords[pk].translations(language)[1] or [headwords[pk].gloss]))

    pools = [collection.signs if collection else [], list(headwords)]
    options = [sign.pk]
    taken = words(sign.pk)
    centre = index.centre_of(sign.pk)
    related = {other.pk for _kind, other in sign.related_signs()}
    for other in (each for pool in pools for each in random.sample(pool, min(len(pool), 10 * OPTIONS))):
        others_centre = index.centre_of(other)
        looks_same = centre is not None and others_centre is not None and centre @ others_centre > SAME_SIGN
        if other in headwords and other not in related and not looks_same and taken.isdisjoint(words(other)):
            options.append(other)
            taken |= words(other)
        if len(options) == OPTIONS:
            break
    return random.sample(options, len(options))


@transaction.atomic
def review(learner: Learner, sign: int, way: str, *, knew_it: bool) -> None:
    """Only the first answer counts: once they have seen the solution, the card is no longer due."""
    now = timezone.now()
    stored = learner.progress.filter(sign=sign, way=way).first()
    if stored and stored.due > now:
        return
    card = fsrs.Card.from_dict(stored.memory) if stored else fsrs.Card(card_id=sign)
    card, _log = SCHEDULER.review_card(card, fsrs.Rating.Good if knew_it else fsrs.Rating.Again, now)
    learner.progress.update_or_create(
        sign_id=sign, way=way, defaults={"due": card.due, "memory": card.to_dict()}
    )
