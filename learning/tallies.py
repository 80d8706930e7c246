"""How well searches go, counted only in dictionaries that accept contributions."""

from django.db.models import F

from dictionary.models import Dictionary
from dictionary.search.by_word import word_index_of
from dictionary.text import fold

from .models import Tally

MAX_WORDS = 5000
MAX_PHRASE_WORDS = 2


def count(dictionary: Dictionary, kind: Tally.Kind, what: str) -> None:
    tallies = dictionary.tallies.filter(kind=kind)
    if not tallies.filter(what=what).update(times=F("times") + 1):
        if tallies.count() >= MAX_WORDS:
            tallies.filter(pk__in=tallies.order_by("times", "pk").values("pk")[: MAX_WORDS // 10]).delete()
        tallies.get_or_create(dictionary=dictionary, kind=kind, what=what, defaults={"times": 1})


def count_place(dictionary: Dictionary, place: int) -> None:
    count(dictionary, Tally.Kind.PLACE, str(place))


def is_in_vain(dictionary: Dictionary, query: str) -> bool:
    """Only a word or two of plain letters count: anything else may be an address or a number."""
    words = query.replace("'", "").replace("-", "").split()
    if not (fold(query) and len(query) <= 40 and len(words) <= MAX_PHRASE_WORDS and "".join(words).isalpha()):
        return False
    index = word_index_of(dictionary)
    return not any(index.exact(query)) and not any(index.inflected(query))


def count_word(dictionary: Dictionary, query: str) -> None:
    count(dictionary, Tally.Kind.WORD, " ".join(query.lower().split())[:40])


def summary(dictionary: Dictionary) -> dict[str, object]:
    places = {
        int(what): times
        for what, times in dictionary.tallies.filter(kind=Tally.Kind.PLACE).values_list("what", "times")
    }
    words = dictionary.tallies.filter(kind=Tally.Kind.WORD).order_by("-times", "what")[:200]
    chosen = sum(places.values())
    return {
        "chosen": chosen,
        "first": places.get(1, 0),
        "in_ten": chosen - places.get(0, 0),
        "words": [each for each in words if is_in_vain(dictionary, each.what)][:50],
    }
