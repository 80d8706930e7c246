"""From what an annotator wrote to the sign that they meant."""

import re
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext_noop

from dictionary.editing.glosses import gloss_problem
from dictionary.editing.resolver import Agreement, How, Resolver
from dictionary.models.lexicon import is_random_id

from ..formats.transcript import Role, Transcript
from ..models import Rules

ANY_BRACKETS = ("(...)", "(…)")
BRACKETS = r"\([^()]*\)"
FINGERSPELLING = re.compile(r"[^\W\d_](-[^\W\d_]){2,}")
# Each corpus has its own codes for what is not a lexical sign, and they share a shape: `$INDEX`, `cl:car`,
# `DSM(B):CAR`, `IX{me}`. NS: is a name sign, which is an entry.
NOTATION = re.compile(
    rf"""^[$#@%&!?~<\[(]|^(?!NS:)[^\W\d_]{{1,5}}(?:{BRACKETS})?:|["“”{{}}<>]""", re.IGNORECASE
)
BY_RULE = gettext_noop("matched by a rule")
NOT_A_SIGN = gettext_noop("depictions, gestures or fingerspelling")


class Link(NamedTuple):
    how: str  # a label of the report
    gloss: str  # the sign's own or, if there is none, the one that it would have
    sign: int | None = None


class Linker:
    def __init__(self, resolver: Resolver, rules: Rules) -> None:
        self.resolver = resolver
        suffixes = sorted(rules.suffixes.split(), key=len, reverse=True)
        marks = [
            f"{BRACKETS}$|^{BRACKETS}" if each in ANY_BRACKETS else f"{re.escape(each)}$" for each in suffixes
        ]
        self.mark = re.compile("|".join(marks) or "(?!)", re.IGNORECASE)
        self.not_signs = tuple(rules.not_signs.casefold().split())
        self.spellings: dict[str, str] = {}  # of unknown glosses: the first that was met
        self.link = cache(self.find)

    def forms(self, label: str) -> list[str]:
        """The label, and then with one mark fewer each time."""
        forms = [label]
        while (shorter := self.mark.sub("", forms[-1], 1).strip()) and shorter != forms[-1]:
            forms.append(shorter)
        return forms

    def agreement(self, transcript: Transcript) -> Agreement:
        """Whether its vocabulary's identifiers are this dictionary's, and not another list's."""

        def is_same(sign: int, label: str) -> bool:
            return any(self.resolver.is_called(sign, form) for form in self.forms(label))

        annotations = (each for tier in transcript.in_role(Role.GLOSS) for each in tier.annotations)
        pairs = sorted({(each.vocabulary_id, each.text) for each in annotations if each.vocabulary_id})
        named = ((identifier, label, label) for identifier, label in pairs if not is_random_id(identifier))
        return self.resolver.agreement(named, is_same)

    def find(self, label: str, identifier: str) -> Link:
        resolver = self.resolver
        forms = self.forms(label)
        base = forms[-1]
        is_sign = not (
            any(form.casefold().startswith(self.not_signs) for form in (label, base))
            or FINGERSPELLING.fullmatch(base)
            or NOTATION.search(base)
        )
        found = resolver.by_identifier(identifier)
        if found.sign and found.how != How.DELETED:
            return Link(found.how.value, resolver.glosses[found.sign], found.sign)
        # GAME/COMPETE is one sign, under whichever name the dictionary has.
        candidates = [
            found,
            *map(resolver.by_name, [*forms, *map(str.strip, base.split("/") if is_sign else ())]),
        ]
        for place, each in enumerate(candidates):
            if each.sign and each.how != How.DELETED:
                return Link(each.how.value if place == 1 else BY_RULE, resolver.glosses[each.sign], each.sign)
        for each in candidates:
            # A deleted sign gets its examples, for the day that it is restored.
            if each.signs:
                return Link(each.how.value, resolver.glosses[each.sign] if each.sign else label, each.sign)
        if not is_sign or gloss_problem(base) or not any(map(str.isalnum, base)):
            return Link(NOT_A_SIGN, label)
        return Link(How.UNKNOWN.value, self.spellings.setdefault(resolver.caseless(base), base))
