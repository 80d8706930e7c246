"""Finding the sign that a file means. Every import asks here."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..models import Dictionary, Sign
from ..text import caseless
from .glosses import own_gloss

Named = TypeVar("Named")
# Global Signbank names a video GLOSS-ID or GLOSS-ID_left, and NZSL's word.ID.anything.
IDENTIFIER_IN_NAME = re.compile(r"[-.](\d+)(?=$|[_.])")


class How(Enum):
    ID = gettext_noop("matched by identifier")
    GLOSS = gettext_noop("matched by gloss")
    CASE = gettext_noop("matched in another letter case")
    ALIAS = gettext_noop("matched by an alias or an earlier gloss")
    MERGED = gettext_noop("of a sign that was merged")
    DELETED = gettext_noop("of a deleted sign")
    SEVERAL = gettext_noop("that fit several signs")
    UNKNOWN = gettext_noop("with an unknown gloss")


class Resolution(NamedTuple):
    how: How
    signs: tuple[int, ...] = ()  # for a merged sign, the one that it went into

    @property
    def sign(self) -> int | None:
        return self.signs[0] if len(self.signs) == 1 else None


@dataclass
class Agreement:
    """Whether a file's identifiers are those of one source here. A later source's have a prefix."""

    prefix: str
    agreeing: int = 0
    clashes: list[tuple[str, str]] = field(default_factory=list)  # the gloss here, and the file's

    @property
    def is_sure(self) -> bool:
        return self.agreeing > len(self.clashes) or not self.clashes


class Resolver:
    """A dictionary's signs by identifier, gloss, alias and file name, with the merged and deleted ones."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.planned: dict[str, str] = {}  # the glosses that an import will add, by their caseless form
        self.load()

    def load(self) -> None:
        self.revision = self.dictionary.revision
        self.language = self.dictionary.languages[0]
        self.glosses: dict[int, str] = {}
        self.living: dict[str, int] = {}
        self.deleted: dict[int, int | None] = {}  # each with the sign that it was merged into
        self.identifiers: dict[str, int] = {}
        self.names: dict[int, set[str]] = {}
        self.by_gloss: dict[str, list[int]] = defaultdict(list)
        self.by_alias: dict[str, list[int]] = defaultdict(list)
        fields = (
            "pk",
            "gloss",
            "source_id",
            "former_ids",
            "aliases",
            "other_glosses",
            "deleted",
            "merged_into",
        )
        signs = self.dictionary.rows(Sign.with_deleted.order_by("pk"))
        rows: list[Any] = list(signs.values_list(*fields, named=True))
        for row in rows:
            self.add(row.pk, row.gloss, is_living=not row.deleted)
            others = [own_gloss(row.gloss, row.source_id), *row.other_glosses.values()]
            self.names[row.pk].update(map(self.caseless, [*others, *row.aliases]))
            for alias in row.aliases:
                self.add_alias(alias, row.pk)
            if row.deleted:
                self.deleted[row.pk] = row.merged_into
        # A sign's own identifier counts before a former one, and a living sign's before a deleted one's.
        for row in rows:
            self.identifiers |= dict.fromkeys(row.former_ids, row.pk)
        for row in sorted(rows, key=lambda each: not each.deleted):
            self.identifiers[row.source_id] = row.pk

    def refresh(self) -> None:
        """Call it with the dictionary locked: another import may have added the same gloss."""
        if self.revision != self.dictionary.revision:
            self.load()

    def caseless(self, name: str) -> str:
        return caseless(name, self.language)

    def add(self, sign: int, gloss: str, *, is_living: bool = True) -> None:
        self.glosses[sign] = gloss
        self.names[sign] = {self.caseless(gloss)}
        self.by_gloss[self.caseless(gloss)].append(sign)
        if is_living:
            self.living[gloss] = sign

    def add_alias(self, alias: str, sign: int) -> None:
        if sign not in self.by_alias[self.caseless(alias)]:
            self.by_alias[self.caseless(alias)].append(sign)

    def plan_gloss(self, gloss: str) -> str:
        """The spelling that a new sign will have, which is the first that was met."""
        return self.planned.setdefault(self.caseless(gloss), gloss)

    def by_name(self, name: str) -> Resolution:
        if sign := self.living.get(name):
            return Resolution(How.GLOSS, (sign,))
        glossed = self.by_gloss.get(self.caseless(name), [])
        aliased = self.by_alias.get(self.caseless(name), [])
        for how, signs in (
            (How.CASE, [each for each in glossed if each not in self.deleted]),
            (How.MERGED, [each for each in glossed if self.deleted.get(each)]),
            (How.ALIAS, [each for each in aliased if each not in self.deleted]),
        ):
            if signs:
                return self.resolution(how, signs)
        signs = glossed or aliased
        return self.resolution(How.DELETED, signs[-1:]) if signs else Resolution(How.UNKNOWN)

    def by_identifier(self, identifier: str) -> Resolution:
        sign = self.identifiers.get(identifier)
        return self.resolution(How.ID, [sign]) if sign else Resolution(How.UNKNOWN)

    def by_file_name(self, name: str) -> Resolution:
        """An identifier in it counts only if the gloss before it is that sign's."""
        found = self.by_name(name)
        if found.how != How.UNKNOWN:
            return found
        for number in IDENTIFIER_IN_NAME.finditer(name):
            for prefix in self.prefixes():
                sign = self.identifiers.get(prefix + number[1])
                if sign and self.is_called(sign, name[: number.start()]):
                    return self.resolution(How.ID, [sign])
        return found

    def resolution(self, how: How, signs: list[int]) -> Resolution:
        targets = tuple(dict.fromkeys(self.deleted.get(sign) or sign for sign in signs))
        if len(targets) > 1:
            return Resolution(How.SEVERAL, targets)
        if targets[0] in self.deleted:
            return Resolution(How.DELETED, targets)
        return Resolution(how if targets[0] in signs else How.MERGED, targets)

    def is_known(self, name: str) -> bool:
        return self.by_name(name).how != How.UNKNOWN

    def living_sign(self, name: str) -> int | None:
        found = self.by_name(name)
        return None if found.how == How.DELETED else found.sign

    def is_called(self, sign: int, name: str) -> bool:
        return self.caseless(name) in self.names[sign]

    def prefixes(self) -> list[str]:
        return ["", *self.dictionary.identifier_prefixes]

    def agreement(
        self, named: Iterable[tuple[str, str, Named]], is_same: Callable[[int, Named], bool]
    ) -> Agreement:
        """With the source that they fit best. Each is an identifier, a gloss, and what `is_same` judges."""
        agreements = [Agreement(prefix) for prefix in self.prefixes()]
        for identifier, gloss, item in named:
            for agreement in agreements:
                sign = self.identifiers.get(agreement.prefix + identifier)
                if sign and (self.is_called(sign, gloss) or is_same(sign, item)):
                    agreement.agreeing += 1
                elif sign:
                    agreement.clashes.append((self.glosses[sign], gloss))
        return max(agreements, key=lambda each: each.agreeing)

    def why_not(self, found: Resolution) -> str:
        """For a name that fits several signs, a merged one or a deleted one."""
        glosses = ", ".join(self.glosses[sign] for sign in found.signs)
        if found.how == How.SEVERAL:
            return _("Its name fits several signs: %s. Write the gloss exactly.") % glosses
        if found.how == How.MERGED:
            return _("It has been merged into %s.") % glosses
        return _("%s is in “Deleted signs”. Restore it, or delete it there for good.") % glosses
