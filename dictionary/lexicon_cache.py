"""A dictionary's published words, held in each worker so that a result needs no query."""

from collections import defaultdict
from dataclasses import dataclass, field

from .figures import with_figures
from .models import Dictionary, Translation
from .per_revision import PerRevision


@dataclass(slots=True)
class Headword:
    id: int
    gloss: str
    words: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by language
    figure: int | None = None  # the reference that is shown unless another one matched

    def translations(self, language: str) -> tuple[str, list[str]]:
        """In this language or, if it has none, in another: the language, and the words."""
        shown = language if language in self.words else next(iter(self.words), language)
        return shown, list(dict.fromkeys(self.words.get(shown, ())))


@dataclass(frozen=True)
class Lexicon:
    headwords: dict[int, Headword]
    figures: dict[int, bool]  # each reference that can be shown, and whether it is computed


@PerRevision
def lexicon_of(dictionary: Dictionary) -> Lexicon:
    headwords = {
        pk: Headword(pk, gloss) for pk, gloss in dictionary.signs.published().values_list("pk", "gloss")
    }
    translations = Translation.objects.filter(sense__sign__dictionary=dictionary).order_by(
        "sense__position", "sense", "pk"
    )
    for sign, language, text in translations.values_list("sense__sign", "language", "text"):
        if sign in headwords:
            headwords[sign].words[language].append(text)
    figures = {}
    for sign, reference, computed in (
        with_figures().filter(sign__dictionary=dictionary).values_list("sign", "pk", "computed")
    ):
        if sign in headwords:
            figures[reference] = computed
            headwords[sign].figure = headwords[sign].figure or reference
    return Lexicon(headwords, figures)
