"""From what an annotator wrote to the sign that they meant."""

import re
from enum import Enum
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext_noop

from dictionary.editing.glosses import Glosses, gloss_problem

from ..models import Rules

ANY_BRACKETS = ("(...)", "(…)")
FINGERSPELLING = re.compile(r"[^\W\d_](-[^\W\d_]){2,}")


class How(Enum):
    ID = gettext_noop("linked by identifier")
    GLOSS = gettext_noop("linked by gloss")
    RULE = gettext_noop("linked by a rule or an alias")
    NOT_A_SIGN = gettext_noop("depictions, gestures or fingerspelling")
    UNKNOWN = gettext_noop("with an unknown gloss")


class Link(NamedTuple):
    how: How
    gloss: str  # the sign's own or, if there is none, the one that it would have


class Linker:
    def __init__(self, glosses: Glosses, rules: Rules) -> None:
        self.glosses = glosses
        suffixes = sorted(rules.suffixes.split(), key=len, reverse=True)
        endings = (r"\([^()]*\)" if suffix in ANY_BRACKETS else re.escape(suffix) for suffix in suffixes)
        self.ending = re.compile(f"(?:{'|'.join(endings) or '(?!)'})$", re.IGNORECASE)
        self.not_signs = tuple(rules.not_signs.casefold().split())
        self.unknown: dict[str, str] = {}
        self.link = cache(self.find)

    def find(self, label: str, vocabulary_id: str) -> Link:
        if sign := self.glosses.by_id.get(vocabulary_id):
            return Link(How.ID, self.glosses.of[sign])
        if sign := self.glosses.named(label):
            return Link(How.GLOSS, self.glosses.of[sign])
        forms = [label]
        while (shorter := self.ending.sub("", forms[-1]).strip()) and shorter != forms[-1]:
            forms.append(shorter)
        base = forms[-1]
        is_sign = not (label.casefold().startswith(self.not_signs) or FINGERSPELLING.fullmatch(base))
        # GAME/COMPETE is one sign, under whichever name the dictionary has.
        for form in [*forms, *map(str.strip, base.split("/"))] if is_sign else [label]:
            if sign := self.glosses.find(form):
                return Link(How.RULE, self.glosses.of[sign])
        if not is_sign or gloss_problem(base) or not any(map(str.isalnum, base)):
            return Link(How.NOT_A_SIGN, label)
        return Link(How.UNKNOWN, self.unknown.setdefault(base.casefold(), base))
