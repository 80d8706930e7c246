"""A dictionary's published words, held in each worker so that a result needs no query."""

from collections import defaultdict
from dataclasses import dataclass, field

from .models import Dictionary, Translation
from .models.references import credit_line
from .per_revision import PerRevision
from .pictures import Picture, showable


@dataclass(slots=True)
class Headword:
    id: int
    gloss: str
    other_glosses: dict[str, str]  # by language
    words: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by language
    figure: int | None = None  # the reference that is shown unless another one matched

    def translations(self, language: str) -> tuple[str, list[str]]:
        """In this language or, if it has none, in another: the language, and the words."""
        shown = language if language in self.words else next(iter(self.words), language)
        return shown, list(dict.fromkeys(self.words.get(shown, ())))


@dataclass(frozen=True)
class Lexicon:
    headwords: dict[int, Headword]
    pictures: dict[int, Picture]  # by the id of each reference that can be shown


@PerRevision
def lexicon_of(dictionary: Dictionary) -> Lexicon:
    signs = dictionary.signs.published().values_list("pk", "gloss", "other_glosses")
    headwords = {row[0]: Headword(*row) for row in signs}
    translations = Translation.objects.filter(sense__sign__dictionary=dictionary).order_by(
        "sense__position", "sense", "pk"
    )
    for sign, language, text in translations.values_list("sense__sign", "language", "text"):
        if sign in headwords:
            headwords[sign].words[language].append(text)
    pictures: dict[int, Picture] = {}
    kinds: dict[Picture, Picture] = {}  # a corpus has a hundred thousand references, and one credit
    shown = showable().filter(sign__dictionary=dictionary)
    for sign, reference, video, computed, source, licence in shown.values_list(
        "sign", "pk", "video", "computed", "source", "licence"
    ):
        if sign in headwords:
            picture = Picture(video is not None, computed, credit_line(source, licence))
            pictures[reference] = kinds.setdefault(picture, picture)
            headwords[sign].figure = headwords[sign].figure or reference
    return Lexicon(headwords, pictures)
