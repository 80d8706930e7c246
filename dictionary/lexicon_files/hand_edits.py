"""What editors have changed here. A file that still says what it said before does not undo that."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ..editing.entries import RELATION_FIELDS, Entry
from ..editing.resolver import Resolver
from ..editing.three_way import with_change
from ..models import Edit

Pair = frozenset[int]  # the ids of two signs


class HandEdits:
    def __init__(self, resolver: Resolver, *, are_kept: bool) -> None:
        self.resolver = resolver
        self.are_kept = are_kept

    @cached_property
    def by_sign(self) -> dict[int, list[tuple[Entry, Entry]]]:
        """Each edit's before and after, the latest first."""
        edits = self.resolver.dictionary.rows(Edit.objects.filter(by_import=False, before__isnull=False))
        found = defaultdict(list)
        for sign, before, after in edits.values_list("sign", "before", "after") if self.are_kept else ():
            if before and before != after:
                found[sign].append((Entry(**before), Entry(**after)))
        return found

    def earlier_glosses(self, sign: int) -> list[str]:
        """Whoever renamed it."""
        states = Edit.objects.filter(sign=sign, before__isnull=False).values_list("before", flat=True)
        return [state["gloss"] for state in states if state]

    def keeps_gloss(self, sign: int, gloss: str) -> bool:
        return any(before.gloss == gloss != after.gloss for before, after in self.by_sign.get(sign, ()))

    def unedited(self, sign: int, now: Entry) -> Entry:
        """What the entry would be without them. Its gloss and relations are settled apart."""
        entry = now
        for before, after in self.by_sign.get(sign, ()):
            entry, _conflicts = with_change(entry, after, before)
        return replace(entry, **{name: getattr(now, name) for name in ("gloss", *RELATION_FIELDS)})

    def relations(self, name: str) -> Iterator[tuple[Pair, bool]]:
        """Each relation of this kind that an editor added (True) or removed."""
        for sign, edits in self.by_sign.items():
            for before, after in edits:
                old, new = (
                    {*map(self.resolver.living_sign, getattr(each, name))} for each in (before, after)
                )
                for other in old ^ new:
                    if other and other != sign:
                        yield frozenset((sign, other)), other in new
