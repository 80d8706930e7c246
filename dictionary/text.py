"""Text as it is stored, and as a search compares it."""

import hashlib
import json
import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

# No database, spreadsheet or XML file holds all of these.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Only these marks are accents; in other scripts a combining mark is part of the letter.
ACCENTS = re.compile("[\u0300-\u036f]")
PLAIN_FORMS = str.maketrans(
    {"’": "'", "‘": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
WORD_BREAKS = re.compile(r"([\s_,;:.!?()\[\]/\"'+’‘“”„«»…¿¡–—#*。、，-]+)")


def plain_text(text: str) -> str:
    return CONTROL_CHARACTERS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def id_in(text: str) -> int:
    """0, which no row has, for anything but a number that a database holds."""
    return int(text) if text.isdecimal() and len(text) <= 18 else 0


def tidy(text: str) -> str:
    # macOS stores an accent apart from its letter.
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """Without case, accents or extra spaces. Punctuation stays."""
    if text.isascii():  # most are, and this is five times quicker
        return " ".join(text.lower().split())
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(PLAIN_FORMS)
    return " ".join(unicodedata.normalize("NFC", plain).split())


def words_in(text: str) -> list[str]:
    return [word for word in WORD_BREAKS.split(text)[::2] if word]


@lru_cache(maxsize=20_000)
def stems_of(word: str, language: str) -> tuple[str, ...]:
    """The word without its inflection. Stemmers need the accents, and people often leave them out."""
    stemmer = stemmer_for(language, threading.get_ident())
    return tuple(
        sorted({fold(stemmer.stemWord(form) if stemmer else form) for form in {word.lower(), fold(word)}})
    )


@lru_cache(maxsize=256)
def stemmer_for(language: str, thread: int) -> Stemmer.Stemmer | None:
    """A stemmer serves one thread."""
    try:
        return Stemmer.Stemmer(language.partition("-")[0], 0)
    except KeyError:
        return None


def caseless(text: str, language: str) -> str:
    """Without case alone. In Turkish and Azerbaijani, the capital of ı is I, and that of i is İ."""
    if language.partition("-")[0] in ("tr", "az"):
        text = text.replace("I", "ı")
    return text.replace("İ", "i").casefold()


def fingerprint(value: object) -> str:
    """Of plain data."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
