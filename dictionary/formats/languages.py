"""Written languages, as files name them and as Signary does (ISO 639-1 where there is one)."""

import re
from functools import cache

import pycountry
from django.conf.locale import LANG_INFO

from ..models.dictionaries import LANGUAGE_CODE
from ..text import fold

# Codes that are more often a word in a heading.
WORDS = frozenset("id no nr to as is or an my so be am he co na la lo mg rh".split())  # noqa: SIM905
BRACKETED_WORDS = frozenset("lit old new alt raw pos ref dom var def ipa sec num".split())  # noqa: SIM905


@cache
def names() -> dict[str, str]:
    known = {fold(each.name): each.alpha_2 for each in pycountry.languages if hasattr(each, "alpha_2")}
    for code, about in LANG_INFO.items():
        if "name" in about and len(code) == 2:
            known |= {fold(str(about["name"])): code, fold(str(about["name_local"])): code}
    return known | {"chinese": "zh", "deutsche": "de", "francaise": "fr", "anglais": "en", "englisch": "en"}


def language_code(text: str) -> str:
    """From a code or a name that is all of the text; "" if it is neither."""
    text = fold(text).replace("_", "-")
    if text in names():
        return names()[text]
    if re.fullmatch(LANGUAGE_CODE, text) and text != "und":
        base, dash, region = text.partition("-")
        language = pycountry.languages.get(**{f"alpha_{len(base)}": base}) or pycountry.languages.get(
            bibliographic=base
        )
        return getattr(language, "alpha_2", base) + dash + region if language else ""
    return ""


def language_in(heading: str) -> str:
    """The language that a column's or a tier's name mentions, or ""."""
    bracketed = re.search(r"[(\[]([^()\[\]]+)[)\]]\s*$", heading)
    if bracketed and fold(bracketed[1]) not in BRACKETED_WORDS and (code := language_code(bracketed[1])):
        return code
    words = re.findall(r"[^\W\d_]+", fold(heading))
    named = [names()[word] for word in words if word in names()]
    coded = [language_code(word) for word in words if len(word) == 2 and word not in WORDS]
    return next(filter(None, named + coded), "")


def iso_639_3(code: str) -> str:
    """The code as ELAN writes it. A regional one stays as it is, which keeps it apart."""
    language = pycountry.languages.get(alpha_2=code) if len(code) == 2 else None
    return str(language.alpha_3) if language else code
