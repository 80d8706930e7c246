"""How many of a fluent sentence's signs are found. It needs the video extra.

python -m benchmarks.fluent FOLDER_WITH_SENTENCES_CSV
"""

import argparse
import csv
from pathlib import Path

from recognition.tracking.holistic import track_video

from .streams import Reader


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, reader = parser.parse_args().folder, Reader()
    rows = list(csv.DictReader((folder / "sentences.csv").read_text("utf-8").splitlines()))
    signed = known = shown = first = offered = 0
    for row in rows:
        words = [candidates for _middle, candidates in reader.words(track_video(folder / row["video"]))]
        shown += len(words)
        for gloss in row["signs"].lower().split(";"):
            signs = {reader.number.get(name.strip()) for name in gloss.split("/")} - {None}
            signed, known = signed + 1, known + bool(signs)
            first += any(candidates[0] in signs for candidates in words)
            offered += any(signs.intersection(candidates) for candidates in words)
    print(
        f"{len(rows)} sentences have {signed} signs, {known} of them in the starter. {shown} words are shown."
    )
    print(f"Recall of those {known}: {first} as the word, {offered} among a word's ten candidates")


if __name__ == "__main__":
    main()
