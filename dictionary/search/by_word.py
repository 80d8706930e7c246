"""Search by a written word or gloss, and the order of the A to Z."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..models import Dictionary
from ..text import fold, stems_of, words_in
from .headwords import Headword, headwords_of
from .revision_cache import RevisionCache

MAX_QUERY = 200
OTHER_INITIAL = "#"
# The other tables are of stems, by language.
PHRASES = "whole texts"
WORDS = "their words"
SIGN_BITS = 40
SIGN_MASK = (1 << SIGN_BITS) - 1

# From a key to its postings. A posting is a rank, the lower the better, above the id of a sign.
Table = dict[str, tuple[int, ...]]


def postings_of(headword: Headword, main_language: str) -> Iterator[tuple[str, str, int]]:
    """Each with its table and its key."""
    texts = [(main_language, headword.gloss), *headword.other_glosses.items()]
    texts += [(language, text) for language, words in headword.words.items() for text in words]
    for language, text in texts:
        phrase = fold(text)
        posting = min(len(text), 255) << SIGN_BITS | headword.id
        yield PHRASES, phrase, posting
        for word in {phrase, *words_in(phrase)}:
            yield WORDS, word, posting
        for word in words_in(text):
            for stem in stems_of(word, language):
                # The shortest word of a stem is its plainest form: "thanks" is "thank you" before "thankful".
                yield language, stem, len(word) << (SIGN_BITS + 8) | posting


def signs_in(postings: Iterable[int]) -> list[int]:
    return [posting & SIGN_MASK for posting in sorted(postings)]


def slips_allowed(word: str) -> int:
    if len(word) < 3:
        return 0
    return 1 if len(word) < 8 else 2


@dataclass(frozen=True)
class WordIndex:
    headwords: dict[int, Headword]
    tables: dict[str, Table]

    def updated(
        self, headwords: dict[int, Headword], signs: Iterable[int], main_language: str
    ) -> "WordIndex":
        signs = set(signs)
        # By table and key. A key that only loses postings is here too, with none.
        new_postings: dict[tuple[str, str], list[int]] = defaultdict(list)
        for sign in signs & self.headwords.keys():
            for table, key, _posting in postings_of(self.headwords[sign], main_language):
                new_postings[table, key] = []
        for sign in signs & headwords.keys():
            for table, key, posting in postings_of(headwords[sign], main_language):
                new_postings[table, key].append(posting)
        tables = {name: table.copy() for name, table in self.tables.items()}
        for (name, key), new in new_postings.items():
            rows = tables.setdefault(name, {})
            others = [each for each in rows.pop(key, ()) if each & SIGN_MASK not in signs]
            if others or new:
                rows[key] = (*others, *new)
        kept = {sign: each for sign, each in self.headwords.items() if sign not in signs}
        return WordIndex(kept | {sign: headwords[sign] for sign in signs if sign in headwords}, tables)

    def exact(self, query: str) -> list[int]:
        return signs_in(self.tables[PHRASES].get(fold(query), ()))

    def inflected(self, query: str) -> Iterator[int]:
        """Signs that have every word of the query, in some form."""
        for language in sorted(self.tables.keys() - {PHRASES, WORDS}):
            first, *others = (
                signs_in(
                    each for stem in stems_of(word, language) for each in self.tables[language].get(stem, ())
                )
                for word in query.split()
            )
            in_all = set(first).intersection(*others)
            yield from (pk for pk in first if pk in in_all)

    def holding(self, query: str) -> tuple[list[int], list[int]]:
        """The signs with a word that begins with the query, and those that have it anywhere."""
        folded = fold(query)
        phrases = self.tables[PHRASES]
        anywhere = [phrase for phrase in phrases if folded in phrase]
        first = [phrase for phrase in anywhere if phrase.startswith(folded)]
        later = [phrase for phrase in anywhere if f" {folded}" in phrase]
        begins, has_word, has = (
            signs_in(each for phrase in found for each in phrases[phrase])
            for found in (first, later, anywhere)
        )
        return begins + has_word, has

    @cached_property
    def words(self) -> list[str]:
        return list(self.tables[WORDS])

    def misspelt(self, query: str) -> Iterator[int]:
        folded = fold(query)
        slips = slips_allowed(folded)
        close = process.extract(folded, self.words, scorer=OSA.distance, score_cutoff=slips, limit=50)
        # The same letters in another order are the likeliest slip.
        for word, _slips, _place in sorted(
            close, key=lambda each: (each[1], sorted(each[0]) != sorted(folded), len(each[0]), each[0])
        ):
            yield from signs_in(self.tables[WORDS][word])


@RevisionCache
def word_index_of(dictionary: Dictionary) -> WordIndex:
    headwords = headwords_of(dictionary)
    return WordIndex({}, {PHRASES: {}, WORDS: {}}).updated(headwords, headwords, dictionary.languages[0])


@word_index_of.updater
def update(dictionary: Dictionary, old: WordIndex, signs: set[int]) -> WordIndex:
    return old.updated(headwords_of(dictionary), signs, dictionary.languages[0])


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


@RevisionCache
def alphabets_of(dictionary: Dictionary) -> dict[str, dict[str, list[int]]]:
    """For each written language, the ids of the signs under each initial, in order."""
    headwords = headwords_of(dictionary).values()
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
