"""Landmark packs: a folder with `clips.csv` and the frames of all its clips in `.npz` files."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from math import inf
from pathlib import Path

import numpy as np

from ..clip import Clip
from ..landmarks import CLIP_POINTS

REQUIRED_COLUMNS = ("gloss", "fps", "width", "height", "file", "start", "frames")
YES = ("1", "1.0", "true")


class PackError(ValueError):
    pass


@dataclass(frozen=True)
class LabelledClip:
    """A clip whose sign is known."""

    gloss: str
    clip: Clip
    signer: str = ""
    take: str = ""  # shared by the examples that are one video filed under several glosses
    split: str = "train"
    unseen_sign: bool = False
    core: bool = False
    checked: bool = False  # it looks like the sign that it is filed under
    source: str = ""  # the dictionary that it comes from


def read_pack(folder: Path) -> list[LabelledClip]:
    table = folder / "clips.csv"
    if not table.is_file():
        raise PackError(f"{folder} is not a landmark pack: it has no clips.csv.")
    points_in = cache(lambda name: np.load(folder / name)["points"])
    examples = []
    for line, row in rows_of(table):
        try:
            examples.append(example_of(row, points_in))
        except (OSError, KeyError, ValueError) as error:
            raise PackError(f"{table}, line {line}: {error}") from error
    if not examples:
        raise PackError(f"{table} lists no clips.")
    return examples


def rows_of(table: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each with the number of its line."""
    try:
        with table.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="", skipinitialspace=True)
            # If `Split` or `Unseen sign` went unread, held-out rows would be trained on.
            reader.fieldnames = ["_".join(name.lower().split()) for name in reader.fieldnames or ()]
            if missing := [name for name in REQUIRED_COLUMNS if name not in reader.fieldnames]:
                raise PackError(
                    f"The first line of {table} must name the columns, with commas between them. "
                    f"It lacks {', '.join(missing)}."
                )
            for row in reader:
                cells = {name: row[name].strip() for name in reader.fieldnames}
                if any(cells.values()):
                    yield reader.line_num, cells
    except (UnicodeDecodeError, csv.Error):
        raise PackError(f"Save {table} as CSV, in UTF-8.") from None


def number_in(row: dict[str, str], column: str, minimum: int = 1) -> float:
    with suppress(ValueError):
        if minimum <= float(row[column]) < inf:
            return float(row[column])
    raise ValueError(f"{column} is {row[column]!r}, and must be a number of at least {minimum}.")


def example_of(row: dict[str, str], points_in: Callable[[str], np.ndarray]) -> LabelledClip:
    if not row["gloss"]:
        raise ValueError("It has no gloss.")
    start = int(number_in(row, "start", minimum=0))
    count = int(number_in(row, "frames"))
    points = points_in(row["file"])[start : start + count].astype(np.float32)
    if points.shape != (count, CLIP_POINTS, 3):
        raise ValueError(f"{row['file']} does not hold these {count} frames of {CLIP_POINTS} points.")
    seconds = np.arange(count, dtype=np.float32) / np.float32(number_in(row, "fps"))
    return LabelledClip(
        gloss=row["gloss"],
        clip=Clip(number_in(row, "width"), number_in(row, "height"), seconds, points),
        signer=row.get("signer", ""),
        take=row.get("same_video", ""),
        split=row.get("split", "train").lower(),
        unseen_sign=row.get("unseen_sign", "").lower() in YES,
        core=row.get("core700", "").lower() in YES,
        checked=row.get("checked", "").lower() in YES,
        source=row.get("source", ""),
    )


def synonyms_in(examples: Iterable[LabelledClip]) -> dict[str, set[str]]:
    """For each gloss, the others that one of its videos is also filed under."""
    takes = defaultdict(set)
    for example in examples:
        if example.take:
            takes[example.take].add(example.gloss)
    synonyms: dict[str, set[str]] = defaultdict(set)
    for glosses in takes.values():
        for gloss in glosses:
            synonyms[gloss] |= glosses - {gloss}
    return dict(synonyms)
