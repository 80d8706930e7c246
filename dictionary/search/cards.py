"""A found sign, ready to be shown or sent."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse

from ..display.player import Picture
from ..editing.entries import Words, stored_senses
from ..models import Dictionary, Sign
from .headwords import headwords_of


@dataclass(frozen=True)
class Found:
    sign: int
    references: tuple[int, ...] = ()  # the best match first
    confidence: float | None = None


@dataclass(frozen=True)
class Card:
    id: int
    gloss: str
    url: str
    language: str
    translations: list[str]
    confidence: float | None
    figure: int | None
    picture: Picture | None
    other_figure: bool  # the one that matched is not the one that the entry starts with

    @property
    def computed(self) -> bool:
        return bool(self.picture and self.picture.computed)

    @property
    def title(self) -> str:
        return self.translations[0] if self.translations else self.gloss


@lru_cache(maxsize=50_000)
def entry_url(slug: str, sign: int) -> str:
    return reverse("entry", args=[slug, sign])


def cards_for(found: Iterable[Found], dictionary: Dictionary, language: str) -> list[Card]:
    headwords = headwords_of(dictionary)
    cards = []
    for each in found:
        # The sign may have been withdrawn since it was found.
        if headword := headwords.get(each.sign):
            figure = next((pk for pk in each.references if pk in headword.pictures), headword.figure)
            cards.append(
                Card(
                    headword.id,
                    headword.gloss,
                    entry_url(dictionary.slug, headword.id),
                    *headword.translations(language),
                    each.confidence,
                    figure,
                    headword.pictures.get(figure or 0),
                    other_figure=figure != headword.figure,
                )
            )
    return cards


def senses_of(sign: Sign, language: str) -> dict[int, Words]:
    """By the id of each sense, its words by language, this language first."""
    return {
        pk: dict(sorted(words.items(), key=lambda each: each[0] != language))
        for pk, words in stored_senses([sign.pk])[sign.pk].items()
    }
