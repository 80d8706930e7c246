"""How an import is going, and what it did."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

Item = TypeVar("Item")
NEW_SIGNS = gettext_noop("new signs")


@dataclass
class JobReport:
    counts: dict[str, int] = field(default_factory=dict)  # by an untranslated label
    refused: list[tuple[str, str]] = field(default_factory=list)  # what, and why
    notes: list[str] = field(default_factory=list)
    stage: str = ""
    done: int = 0
    total: int = 0
    on_progress: Callable[["JobReport"], None] = lambda report: None

    def count(self, label: str, number: int = 1) -> None:
        self.counts[label] = self.counts.get(label, 0) + number

    def refuse(self, name: object, cause: object) -> None:
        # A file's name may hold bytes that are not text.
        self.refused.append((str(name).encode(errors="replace").decode(), str(cause)))

    def through(self, items: Iterable[Item], total: int, stage: str) -> Iterator[Item]:
        self.stage = stage
        self.done = 0
        self.total = total
        for item in items:
            yield item
            self.done += 1
            self.on_progress(self)

    @property
    def summary(self) -> str:
        counts = self.counts | {gettext_noop("refused"): len(self.refused)}
        return ", ".join(f"{number} {_(label)}" for label, number in counts.items()) + "."

    def as_stored(self) -> dict[str, Any]:
        # PostgreSQL would sort a dict's keys.
        stored = vars(self) | {"counts": list(self.counts.items())}
        del stored["on_progress"]
        return stored

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "JobReport":
        report = cls(**stored)
        report.counts = dict(report.counts)
        return report
