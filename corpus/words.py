"""Finding a word, in any of its forms, in a translated sentence."""

import re
import unicodedata
from collections.abc import Iterable

from dictionary.text import WORD_BREAKS, stems_of, words_in

# A phrase is found where each of its words is. A word is the ways to spell it inside `terms_of`.
Phrase = list[tuple[str, ...]]
ASIDE = re.compile(r"\([^()]*\)")
VARIANT_MARK = re.compile(r"(?<=[^\W\d])(\d+[A-Z]?\^?|-[A-Z]|_\d+)$")


def terms_of(text: str, language: str) -> str:
    return " " + "".join(f"{stem} " for word in words_in(text) for stem in stems_of(word, language))


def is_unspaced(word: str) -> bool:
    """Chinese, Japanese and Thai put no space around a word."""
    return unicodedata.east_asian_width(word[0]) == "W" or "\u0e00" <= word[0] <= "\u0eff"


def phrase_of(text: str, language: str) -> Phrase:
    return [
        tuple(stem if is_unspaced(word) else f" {stem} " for stem in stems_of(word, language))
        for word in words_in(text)
    ]


def meaning_phrases(translations: Iterable[str], language: str) -> list[Phrase]:
    """Without what a sentence would not repeat: "to eat (food)" is found by "eat"."""
    phrases = []
    for translation in translations:
        words = words_in(ASIDE.sub(" ", translation))
        telling = [word for word in words if len(word) > 2 or is_unspaced(word)] or words[-1:]
        phrases.append(phrase_of(" ".join(telling), language))
    return [phrase for phrase in phrases if phrase]


def gloss_as_word(gloss: str) -> str:
    return VARIANT_MARK.sub("", gloss)


def holds(terms: str, phrase: Phrase) -> bool:
    return all(any(spelling in terms for spelling in word) for word in phrase)


def marked(text: str, language: str, phrases: list[Phrase]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is a word of one of the phrases."""
    terms = terms_of(text, language)
    spellings = {
        spelling for phrase in phrases if holds(terms, phrase) for word in phrase for spelling in word
    }
    unspaced = "|".join(re.escape(each) for each in spellings if not each.startswith(" "))
    pieces: list[tuple[str, bool]] = []
    for place, part in enumerate(WORD_BREAKS.split(text) if spellings else [text]):
        if (
            spellings
            and place % 2 == 0
            and part
            and any(f" {stem} " in spellings for stem in stems_of(part, language))
        ):
            pieces.append((part, True))
            continue
        for number, piece in enumerate(re.split(f"({unspaced})", part) if unspaced else [part]):
            if pieces and number % 2 == 0 and not pieces[-1][1]:
                pieces[-1] = (pieces[-1][0] + piece, False)
            elif piece:
                pieces.append((piece, number % 2 == 1))
    return pieces
