"""The signs that a learner works on: a topic's, a list's, the alphabet, or the day's."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from dictionary.models import Dictionary, Topic
from dictionary.search.headwords import headwords_of
from dictionary.search.revision_cache import RevisionCache
from dictionary.text import fold, id_in

from .models import WordList

LETTER = re.compile(r"(?:#|fs:|lett(?:er|re|ra)[-_: ])?([^\W\d_])", re.IGNORECASE)
MIN_LETTERS = 12  # a few one-letter words are no alphabet


@dataclass(frozen=True)
class Collection:
    name: str
    signs: list[int]  # published
    query: str = ""  # that names it in an address
    topic: Topic | None = None


def list_collection(word_list: WordList, dictionary: Dictionary) -> Collection:
    signs = word_list.items.filter(sign__published=True).values_list("sign", flat=True)
    return Collection(word_list.name, list(signs), urlencode({"list": word_list.key}))


def collection_in(parameters: Mapping[str, object], dictionary: Dictionary) -> Collection | None:
    if key := str(parameters.get("list", "")):
        if not re.fullmatch(r"[\w-]{1,32}", key):
            raise Http404
        return list_collection(get_object_or_404(WordList, dictionary=dictionary, key=key), dictionary)
    if (number := str(parameters.get("topic", ""))) == "alphabet":
        return Collection(_("Alphabet"), alphabet_of(dictionary), "topic=alphabet")
    if not number:
        return None
    topic = dictionary.topics.filter(pk=id_in(number)).first()
    if not topic or not (
        signs := list(topic.signs.published().order_by("folded").values_list("pk", flat=True))
    ):
        raise Http404
    return Collection(topic.name, signs, f"topic={topic.pk}", topic)


@RevisionCache
def alphabet_of(dictionary: Dictionary) -> list[int]:
    letters = sorted(
        (fold(letter[1]), letter[1].upper(), each.id)
        for each in headwords_of(dictionary).values()
        if (letter := LETTER.fullmatch(each.gloss))
    )
    return (
        [sign for _folded, _letter, sign in letters]
        if len({each[1] for each in letters}) >= MIN_LETTERS
        else []
    )


@RevisionCache
def pictured_signs(dictionary: Dictionary) -> list[int]:
    return [each.id for each in headwords_of(dictionary).values() if each.figure]


def sign_of_the_day(dictionary: Dictionary, day: date) -> list[int]:
    """The lowest draw, so that publishing another sign seldom changes it."""
    signs = pictured_signs(dictionary)
    seed = zlib.crc32(day.isoformat().encode())
    return [min(signs, key=lambda sign: hash((seed, sign)))] if signs else []
