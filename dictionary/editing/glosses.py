"""Finding the sign that a file means."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import TypeVar

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ..models import Dictionary, Sign
from ..models.lexicon import MAX_GLOSS
from .changes import Change, save_changes
from .entries import Entry

Found = TypeVar("Found")


def gloss_problem(gloss: str) -> str:
    if not gloss:
        return _("It has no gloss.")
    if len(gloss) > MAX_GLOSS or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in gloss):
        return _("Its gloss must be UTF-8 text of at most %d characters.") % MAX_GLOSS
    return ""


class Glosses:
    """A dictionary's signs by identifier, gloss and alias. Another letter case finds a sign too,
    if it can mean only one.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.of: dict[int, str] = {}
        self.exact: dict[str, int] = {}
        self.by_id: dict[str, int] = {}
        self.any_case: dict[str, set[int]] = defaultdict(set)
        self.aliases: dict[str, set[int]] = defaultdict(set)
        rows = Sign.objects.in_dictionary(dictionary).values_list(
            "pk", "gloss", "source_id", "former_ids", "aliases"
        )
        for pk, gloss, source_id, former_ids, aliases in rows:
            self.add(pk, gloss)
            self.by_id[source_id] = pk
            for former in former_ids:
                self.by_id.setdefault(former, pk)
            for alias in aliases:
                self.aliases[alias.casefold()].add(pk)

    def add(self, pk: int, gloss: str) -> None:
        self.of[pk] = gloss
        self.exact[gloss] = pk
        self.any_case[gloss.casefold()].add(pk)

    def named(self, gloss: str) -> int | None:
        return self.exact.get(gloss) or the_one(self.any_case.get(gloss.casefold(), ()))

    def find(self, gloss: str) -> int | None:
        return self.named(gloss) or the_one(self.aliases.get(gloss.casefold(), ()))

    def create_unknown(self, glosses: Iterable[str], editor: User | None, *, draft: bool) -> int:
        unknown = [gloss for gloss in dict.fromkeys(glosses) if not self.find(gloss)]
        changes = [Change(None, None, Entry(gloss, published=not draft)) for gloss in unknown]
        save_changes(self.dictionary, changes, editor, _("Created by an import"))
        for change in changes:
            self.add(change.sign or 0, change.after.gloss)
        return len(changes)


def the_one(signs: Collection[Found]) -> Found | None:
    return next(iter(signs)) if len(signs) == 1 else None
