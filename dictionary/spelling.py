"""Written words reduced to what a search should compare."""

import re
import unicodedata

import Stemmer

# Only these marks are accents; in other scripts a combining mark is part of the letter.
ACCENTS = re.compile("[\u0300-\u036f]")
PLAIN_FORMS = str.maketrans(
    {"’": "'", "‘": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
WORD_BREAKS = re.compile(r"([\s_,;:.!?()\[\]/\"'+’‘“”„«»…¿¡–—#*。、，-]+)")


def fold(text: str) -> str:
    """Without case, accents or extra spaces. Punctuation stays."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(PLAIN_FORMS)
    return " ".join(unicodedata.normalize("NFC", plain).split())


def words_in(text: str) -> list[str]:
    return [word for word in WORD_BREAKS.split(text)[::2] if word]


class Stems:
    """One language's inflections. An instance serves one thread."""

    def __init__(self, language: str) -> None:
        try:
            self.stemmer = Stemmer.Stemmer(language.partition("-")[0])
        except KeyError:
            self.stemmer = None

    def __call__(self, word: str) -> set[str]:
        if self.stemmer is None:
            return {fold(word)}
        # Stemmers need the accents, and people often leave them out.
        return {fold(self.stemmer.stemWord(form)) for form in {word.lower(), fold(word)}}
