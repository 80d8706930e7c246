"""ASL-LEX 2.0's coding of signs, found by their glosses. The describer learns from it, and is measured on
it.
"""

import csv
import re
from collections import defaultdict
from pathlib import Path

Coding = dict[str, str]  # one entry's row, by column, without the ".2.0"
COLUMNS = {"hands": "SignType", "area": "MajorLocation", "handshape": "Handshape", "movement": "Movement"}


class AslLex:
    def __init__(self, path: Path) -> None:
        self.named: dict[str, list[Coding]] = defaultdict(list)
        self.translated: dict[str, list[Coding]] = defaultdict(list)
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                coding = {column.removesuffix(".2.0"): value for column, value in row.items()}
                self.named[gloss_of(coding)].append(coding)
                for word in coding["SignBankEnglishTranslations"].split(","):
                    self.translated[word.strip().lower()].append(coding)

    def only(self, gloss: str) -> Coding | None:
        """The one entry of this name. It is not always the same sign."""
        named = self.named.get(gloss, [])
        return named[0] if len(named) == 1 else None

    def possible(self, gloss: str) -> list[Coding]:
        return self.named.get(gloss, []) + [
            each for each in self.translated.get(gloss, []) if gloss_of(each) != gloss
        ]


def gloss_of(coding: Coding) -> str:
    return re.sub(r"_\d+$", "", coding["EntryID"]).replace("_", " ").lower()
