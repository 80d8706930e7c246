"""What a worker derives from a dictionary and keeps until the dictionary changes."""

import threading
import uuid
from collections.abc import Callable
from typing import Generic, TypeVar

from .models import Dictionary

Derived = TypeVar("Derived")


class PerRevision(Generic[Derived]):
    def __init__(self, build: Callable[[Dictionary], Derived]) -> None:
        self.build = build
        self.built: dict[int, tuple[uuid.UUID, Derived]] = {}
        self.building = threading.Lock()

    def __call__(self, dictionary: Dictionary) -> Derived:
        known = self.built.get(dictionary.pk)
        if known is None or known[0] != dictionary.revision:
            with self.building:
                # The caller's row may be older than what another thread has just built from.
                current = Dictionary.objects.filter(pk=dictionary.pk).first() or dictionary
                known = self.built.get(current.pk)
                if known is None or known[0] != current.revision:
                    known = self.built[current.pk] = (current.revision, self.build(current))
        return known[1]
