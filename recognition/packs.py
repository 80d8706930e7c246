"""Landmark packs: a folder with `clips.csv` and the frames of all its clips in `.npz` files."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .clip import Clip

REQUIRED_COLUMNS = {"gloss", "fps", "width", "height", "file", "start", "frames"}


class PackError(ValueError):
    pass


@dataclass(frozen=True)
class Example:
    """A clip whose sign is known."""

    gloss: str
    clip: Clip
    signer: str = ""
    take: str = ""  # shared by the examples that are one video filed under several glosses
    split: str = "train"
    unseen_sign: bool = False
    core: bool = False


def read_pack(folder: Path) -> list[Example]:
    table = folder / "clips.csv"
    if not table.is_file():
        raise PackError(f"{folder} is not a landmark pack: it has no clips.csv.")
    with table.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    if missing := REQUIRED_COLUMNS - set(rows[0] if rows else ()):
        raise PackError(f"{table} lacks the comma-separated columns {', '.join(sorted(missing))}.")
    try:
        files = {name: np.load(folder / name)["points"] for name in {row["file"] for row in rows}}
        return [example_of(row, files[row["file"]]) for row in rows]
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise PackError(f"{folder} cannot be read: {error}") from error


def example_of(row: dict[str, str], frames: np.ndarray) -> Example:
    points = frames[int(row["start"]) :][: int(row["frames"])].astype(np.float32)
    seconds = np.arange(len(points), dtype=np.float32) / np.float32(row["fps"])
    return Example(
        gloss=row["gloss"],
        clip=Clip(float(row["width"]), float(row["height"]), seconds, points),
        signer=row.get("signer", ""),
        take=row.get("same_video", ""),
        split=row.get("split", "train"),
        unseen_sign=row.get("unseen_sign") == "1",
        core=row.get("core700") == "1",
    )


def synonyms_in(examples: Iterable[Example]) -> dict[str, set[str]]:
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
