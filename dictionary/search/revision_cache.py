"""What a worker derives from a dictionary and keeps until the dictionary changes."""

import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..models import Dictionary, Revision

Value = TypeVar("Value")
Update = Callable[[Dictionary, Value, set[int]], Value]


@dataclass(frozen=True)
class Cached(Generic[Value]):
    revision: uuid.UUID
    value: Value


class RevisionCache(Generic[Value]):
    def __init__(self, build: Callable[[Dictionary], Value]) -> None:
        self.build = build
        self.update: Update[Value] | None = None
        self.by_dictionary: dict[int, Cached[Value]] = {}
        self.lock = threading.Lock()

    def updater(self, update: Update[Value]) -> None:
        """`update` reads a few signs anew. It returns a copy, since other threads use the old value."""
        self.update = update

    def __call__(self, dictionary: Dictionary) -> Value:
        cached = self.by_dictionary.get(dictionary.pk)
        if cached and cached.revision == dictionary.revision:
            return cached.value
        with self.lock:
            # The caller's row may be older than what another thread has just built from.
            current = Dictionary.objects.filter(pk=dictionary.pk).first() or dictionary
            cached = self.by_dictionary.get(current.pk)
            if cached is None or cached.revision != current.revision:
                cached = Cached(current.revision, self.current_value(current, cached))
                self.by_dictionary[current.pk] = cached
        return cached.value

    def current_value(self, dictionary: Dictionary, outdated: Cached[Value] | None) -> Value:
        if outdated is None or self.update is None:
            return self.build(dictionary)
        changed_signs = Revision.changed_since(outdated.revision, dictionary)
        if changed_signs is None:
            return self.build(dictionary)
        if not changed_signs:
            return outdated.value
        return self.update(dictionary, outdated.value, changed_signs)
