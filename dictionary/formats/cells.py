"""Several values in one cell: `house, home`, or by sense as Signbank does: `1. house, home | 2. building`.

A backslash makes the next mark plain text.
"""

import re

MARKS = re.compile(r"([\\,;|()])")
ESCAPED = re.compile(r"\\([\\,;|()])")
# A comma inside brackets or a number separates nothing.
ITEM = re.compile(r"(?:\\[\\,;|()]|\([^()\\|\n]*\)|(?<=\d),(?=\d)|[^,;|\n])+")
SENSE = re.compile(r"(?:\\[\\,;|()]|[^|])+")
NUMBER = re.compile(r"\s*(\d{1,2})\.(?:\s|$)")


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
