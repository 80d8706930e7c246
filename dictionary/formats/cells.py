"""Several values in one cell: `house, home`, or by sense as Signbank does: `1. house, home | 2. building`.

A backslash makes the next mark plain text.
"""

import re

from django.utils.translation import gettext as _

from ..text import fold
from .files import FileError

SEPARATORS = ",;|，、；｜،؛"  # Chinese, Japanese and Arabic have their own
MARK = rf"[\\(){SEPARATORS}]"
MARKS = re.compile(f"({MARK})")
ESCAPED = re.compile(rf"\\({MARK})")
# A comma inside brackets or a number separates nothing.
ITEM = re.compile(rf"(?:\\{MARK}|\([^()\\|\n]*\)|（[^（）\\|\n]*）|(?<=\d),(?=\d)|[^{SEPARATORS}\n])+")
SENSE = re.compile(rf"(?:\\{MARK}|[^|｜])+")
NUMBER = re.compile(r"\s*(\d{1,2})\.(?:\s|$)")
TICKS = frozenset("xv✓✔☑√")
YES = TICKS | {*"true yes y 1 oui vrai si sim ja wahr waar verdadero".split()}  # noqa: SIM905
NO = {*"false no n 0 non faux nao nee nein falsch onwaar falso".split()}  # noqa: SIM905


def yes_or_no(cell: str, column: str) -> bool:
    if fold(cell) not in YES | NO:
        raise FileError(
            _("%(column)s is “%(cell)s”: write yes or no.") % {"column": column, "cell": cell[:40]}
        )
    return fold(cell) in YES


def is_published(cell: str, column: str, *, yes_is_draft: bool = False) -> bool:
    if fold(cell) in ("published", "draft"):
        return fold(cell) == "published"
    return yes_or_no(cell, column) != yes_is_draft


def read_list(cell: str) -> list[str]:
    items = (" ".join(ESCAPED.sub(r"\1", item).split()) for item in ITEM.findall(cell))
    return list(dict.fromkeys(filter(None, items)))


def write_list(items: list[str]) -> str:
    plain = ", ".join(items)
    return (
        plain
        if read_list(plain) == items and "\\" not in plain
        else ", ".join(MARKS.sub(r"\\\1", item) for item in items)
    )


def read_senses(cell: str, *, numbered: bool = False) -> list[list[str]]:
    """A lone `1. mai` is a date, unless the column is known to be `numbered`."""
    parts = SENSE.findall(cell)
    senses: dict[int, list[str]] = {}
    for part in parts:
        number = NUMBER.match(part) if numbered or len(parts) > 1 else None
        place = max(int(number[1]), 1) if number else max(senses, default=0) + 1
        senses[place] = list(
            dict.fromkeys(senses.get(place, []) + read_list(part[number.end() if number else 0 :]))
        )
    last = max((place for place in senses if senses[place]), default=0)
    return [senses.get(place, []) for place in range(1, last + 1)]


def write_senses(senses: list[list[str]], *, numbered: bool = False) -> str:
    if not any(senses[1:]) and not (numbered and any(senses)):
        return write_list(senses[0]) if senses else ""
    return " | ".join(f"{number}. {write_list(words)}".strip() for number, words in enumerate(senses, 1))
