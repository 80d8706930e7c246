"""What a worker derives from a dictionary and keeps until the dictionary changes."""

import threading
import uuid
from collections.abc import Callable
from typing import Generic, TypeVar

from ..models import Dictionary, Revision

Derived = TypeVar("Derived")


class PerRevision(Generic[Derived]):
    def __init__(self, build: Callable[[Dictionary], Derived]) -> None:
        self.build = build
        self.mend: Callable[[Dictionary, Derived, set[int]], Derived] | None = None
        self.built: dict[int, tuple[uuid.UUID, Derived]] = {}
        self.building = threading.Lock()

    def mended_by(self, mend: Callable[[Dictionary, Derived, set[int]], Derived]) -> None:
        """`mend` renews a few signs. It returns a copy, since other threads are reading the old value."""
        self.mend = mend

    def __call__(self, dictionary: Dictionary) -> Derived:
        known = self.built.get(dictionary.pk)
        if known is None or known[0] != dictionary.revision:
            with self.building:
                # The caller's row may be older than what another thread has just built from.
                current = Dictionary.objects.filter(pk=dictionary.pk).first() or dictionary
                known = self.built.get(current.pk)
                if known is None or known[0] != current.revision:
                    known = self.built[current.pk] = (current.revision, self.renewed(current, known))
        return known[1]

    def renewed(self, dictionary: Dictionary, known: tuple[uuid.UUID, Derived] | None) -> Derived:
        if known and self.mend and (signs := Revision.changed_since(known[0], dictionary)) is not None:
            return self.mend(dictionary, known[1], signs) if signs else known[1]
        return self.build(dictionary)
