"""Landmark packs: a folder with `clips.csv` and the frames of all its clips in `.npz` files."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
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
    """The rows under the first line that names the required columns, whatever separates them."""
    try:
        lines = table.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise PackError(f"Save {table} as UTF-8.") from None
    for separator in ",;\t":
        rows = enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1)
        headers = ([cell.strip().lower() for cell in cells] for _line, cells in rows)
        if header := next((names for names in headers if set(REQUIRED_COLUMNS) <= set(names)), None):
            for line, cells in rows:
                if "".join(cells).strip():
                    yield line, dict(zip_longest(header, map(str.strip, cells), fillvalue=""))
            return
    raise PackError(f"{table} needs a header with the columns {', '.join(REQUIRED_COLUMNS)}.")


def number_in(row: dict[str, str], column: str, least: int = 1) -> float:
    with suppress(ValueError):
        if least <= float(row[column]) < inf:
            return float(row[column])
    raise ValueError(f"{column} is {row[column]!r}, and must be a number of at least {least}.")


def example_of(row: dict[str, str], points_in: Callable[[str], np.ndarray]) -> LabelledClip:
    start, count = int(number_in(row, "start", 0)), int(number_in(row, "frames"))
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
