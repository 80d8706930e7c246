"""A dictionary's published words, held in each worker so that a result needs no query."""

from dataclasses import dataclass, field
from functools import lru_cache

from django.db.models import QuerySet

from ..display.player import Picture, showable
from ..models import Dictionary, Sign, Translation
from ..models.references import credit_line
from .revision_cache import RevisionCache


@dataclass(slots=True)
class Headword:
    id: int
    gloss: str
    other_glosses: dict[str, str]  # by language
    words: dict[str, list[str]] = field(default_factory=dict)  # by language
    pictures: dict[int, Picture] = field(
        default_factory=dict
    )  # by the id of each reference that can be shown

    @property
    def figure(self) -> int | None:
        """The reference that is shown unless another one matched."""
        return next(iter(self.pictures), None)

    def translations(self, language: str) -> tuple[str, list[str]]:
        """In this language or, if it has none, in another: the language, and the words."""
        shown = language if language in self.words else next(iter(self.words), language)
        return shown, list(dict.fromkeys(self.words.get(shown, ())))


@lru_cache(maxsize=1024)
def picture_of(is_video: bool, computed: bool, source: str, licence: str) -> Picture:
    """A corpus has a hundred thousand references, and one credit."""
    return Picture(is_video, computed, credit_line(source, licence))


def read_headwords(signs: QuerySet[Sign]) -> dict[int, Headword]:
    headwords = {row[0]: Headword(*row) for row in signs.values_list("pk", "gloss", "other_glosses")}
    translations = Translation.objects.filter(sense__sign__in=signs).order_by(
        "sense__position", "sense", "pk"
    )
    # A sign may be published between two of these queries.
    for sign, language, text in translations.values_list("sense__sign", "language", "text"):
        if sign in headwords:
            headwords[sign].words.setdefault(language, []).append(text)
    shown = (
        showable().filter(sign__in=signs).values_list("sign", "pk", "video", "computed", "source", "licence")
    )
    for sign, reference, video, *credit in shown.iterator():
        if sign in headwords:
            headwords[sign].pictures[reference] = picture_of(video is not None, *credit)
    return headwords


@RevisionCache
def headwords_of(dictionary: Dictionary) -> dict[int, Headword]:
    return read_headwords(dictionary.signs.published())


@headwords_of.updater
def update(dictionary: Dictionary, old: dict[int, Headword], signs: set[int]) -> dict[int, Headword]:
    headwords = old.copy()
    for sign in signs:
        headwords.pop(sign, None)
    return headwords | read_headwords(dictionary.signs.published().filter(pk__in=signs))
