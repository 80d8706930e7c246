"""Search by a written word or gloss, and the order of the A to Z."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .lexicon_cache import lexicon_of
from .models import Dictionary
from .per_revision import PerRevision
from .spelling import Stems, fold, words_in

MAX_QUERY = 200
OTHER_INITIAL = "#"


@dataclass(frozen=True)
class WordIndex:
    """Each mapping gives the ids of signs."""

    phrases: dict[str, list[int]]  # whole glosses and translations, the shortest first
    words: dict[str, list[int]]
    stems: dict[str, dict[str, list[int]]]  # by language

    def exact(self, query: str) -> Iterator[int]:
        yield from self.phrases.get(fold(query), ())

    def inflected(self, query: str) -> Iterator[int]:
        """Signs that have every word of the query, in some form."""
        for language, signs in self.stems.items():
            stems = Stems(language)
            first, *others = (
                [pk for stem in sorted(stems(word)) for pk in signs.get(stem, ())] for word in query.split()
            )
            in_all = set(first).intersection(*others)
            yield from (pk for pk in first if pk in in_all)

    def holding(self, query: str) -> tuple[list[int], list[int]]:
        """The signs with a word that begins with the query, and those that have it anywhere."""
        folded = fold(query)
        anywhere = sorted(
            (each for each in self.phrases if folded in each), key=lambda each: not each.startswith(folded)
        )
        begun = [phrase for phrase in anywhere if f" {folded}" in f" {phrase}"]
        return [pk for each in begun for pk in self.phrases[each]], [
            pk for each in anywhere for pk in self.phrases[each]
        ]

    def misspelt(self, query: str) -> Iterator[int]:
        folded = fold(query)
        slips = 0 if len(folded) < 3 else 1 if len(folded) < 8 else 2
        close = process.extract(folded, self.words.keys(), scorer=OSA.distance, score_cutoff=slips, limit=50)
        # The same letters in another order are the likeliest slip.
        for word, _slips, _place in sorted(
            close, key=lambda each: (each[1], sorted(each[0]) != sorted(folded))
        ):
            yield from self.words[word]


@PerRevision
def word_index_of(dictionary: Dictionary) -> WordIndex:
    texts = [
        (text, language, headword.id)
        for headword in lexicon_of(dictionary).headwords.values()
        for language, words in [
            (dictionary.languages[0], [headword.gloss]),
            *((language, [gloss]) for language, gloss in headword.other_glosses.items()),
            *headword.words.items(),
        ]
        for text in words
    ]
    stemmers = {
        language: Stems(language) for language in sorted({language for _text, language, _sign in texts})
    }
    index = WordIndex(
        defaultdict(list), defaultdict(list), {language: defaultdict(list) for language in stemmers}
    )
    for text, _language, sign in sorted(set(texts), key=lambda each: (len(each[0]), each)):
        phrase = fold(text)
        index.phrases[phrase].append(sign)
        for word in {phrase, *words_in(phrase)}:
            index.words[word].append(sign)
    # The shortest word of a stem is its plainest form: "thanks" is "thank you" before "thankful".
    forms = {
        (len(word), len(text), word, language, sign)
        for text, language, sign in texts
        for word in words_in(text)
    }
    for _letters, _length, word, language, sign in sorted(forms):
        for stem in stemmers[language](word):
            index.stems[language][stem].append(sign)
    return index


def search_words(dictionary: Dictionary, query: str) -> list[int]:
    """Ids of signs, the best first."""
    if not fold(query):
        return []
    index = word_index_of(dictionary)
    whole = [*index.exact(query), *index.inflected(query)]
    begun, anywhere = index.holding(query)
    # Punctuation is meant as typed: AT+2 is no slip for AT+3.
    is_plain = not whole and query.replace(" ", "").isalpha()
    return list(dict.fromkeys([*whole, *begun, *(index.misspelt(query) if is_plain else ()), *anywhere]))


@PerRevision
def alphabets_of(dictionary: Dictionary) -> dict[str, dict[str, list[int]]]:
    """For each written language, the ids of the signs under each initial, in order."""
    headwords = lexicon_of(dictionary).headwords.values()
    alphabets = {}
    for language in dictionary.languages:
        initials = defaultdict(list)
        for title, sign in sorted(
            (fold([*each.translations(language)[1], each.gloss][0]), each.id) for each in headwords
        ):
            initials[title[0].upper() if title[:1].isalpha() else OTHER_INITIAL].append(sign)
        alphabets[language] = dict(sorted(initials.items(), key=lambda each: each[0] == OTHER_INITIAL))
    return alphabets


def all_signs(dictionary: Dictionary, language: str) -> list[int]:
    return [sign for signs in alphabets_of(dictionary).get(language, {}).values() for sign in signs]
