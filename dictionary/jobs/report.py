"""What a job will do, how it is going, and what it did."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.stale import Difference

Item = TypeVar("Item")
MAX_EXAMPLES = 100
PAIRS = ("counts", "examples", "encodings")  # stored as lists, since PostgreSQL would sort a dict's keys


@dataclass
class JobReport:
    counts: dict[str, int] = field(default_factory=dict)  # by an untranslated label
    examples: dict[str, list[str]] = field(default_factory=dict)  # by the same labels
    changes: list[tuple[str, list[Difference]]] = field(default_factory=list)  # the first, to what is stored
    refused: list[tuple[str, str]] = field(default_factory=list)  # what, and why
    left_out: list[tuple[str, str]] = field(default_factory=list)  # the same, where nothing is wrong with it
    encodings: dict[str, list[str]] = field(default_factory=dict)  # each with the files that were read in it
    notes: list[str] = field(default_factory=list)
    stage: str = ""
    done: int = 0
    total: int = 0
    on_progress: Callable[["JobReport"], None] = lambda report: None

    def count(self, label: str, number: int = 1, example: object = "") -> None:
        self.counts[label] = self.counts.get(label, 0) + number
        if example and len(examples := self.examples.setdefault(label, [])) < MAX_EXAMPLES:
            examples.append(str(example))

    def reset(self, *labels: str) -> None:
        for label in labels:
            self.counts[label] = 0
            self.examples.pop(label, None)

    def show_change(self, name: object, differences: list[Difference]) -> None:
        if len(self.changes) < MAX_EXAMPLES:
            self.changes.append((str(name), differences))

    def refuse(self, name: object, cause: object) -> None:
        self.refused.append((str(name), str(cause)))

    def leave_out(self, name: object, cause: object) -> None:
        self.left_out.append((str(name), str(cause)))

    def through(self, items: Iterable[Item], total: int, stage: str) -> Iterator[Item]:
        self.stage = stage
        self.done = 0
        self.total = total
        for item in items:
            yield item
            self.done += 1
            self.on_progress(self)

    def rows(self) -> list[tuple[str, int, list[str]]]:
        return [(_(label), number, self.examples.get(label, [])) for label, number in self.counts.items()]

    @property
    def summary(self) -> str:
        counts = self.counts | ({gettext_noop("left out"): len(self.left_out)} if self.left_out else {})
        counts[gettext_noop("refused")] = len(self.refused)
        return ", ".join(f"{number} {_(label)}" for label, number in counts.items()) + "."

    def as_stored(self) -> dict[str, Any]:
        stored = vars(self) | {name: list(getattr(self, name).items()) for name in PAIRS}
        del stored["on_progress"]
        return dict(storable(stored))

    def restore(self, stored: dict[str, Any]) -> None:
        for name, value in storable(stored).items():
            setattr(self, name, dict(value) if name in PAIRS else value)

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "JobReport":
        report = cls()
        report.restore(stored)
        return report


def storable(value: Any) -> Any:
    """A copy. A file's name may hold bytes that are not text."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
