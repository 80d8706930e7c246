"""Sentences from signed words, against Table 8 of the LGP interpreter's paper.

pip install sentence-transformers
SIGNARY_MODEL_URL=http://127.0.0.1:8080/v1 SIGNARY_MODEL_NAME=NAME python -m benchmarks.sentences PAPER.txt
"""

import argparse
import time
from collections.abc import Callable
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import NamedTuple

import django
import numpy as np
from django.conf import settings
from django.test import override_settings

from signary.cli import configure
from signary.live.language_model import model_host, sentence_for

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Longer than the product waits, so that a busy machine does not lower the score.
SECONDS = 120


class Row(NamedTuple):
    words: list[str]
    question: bool
    expected: str
    chatgpt: str


def table_of(paper: str) -> list[Row]:
    """The paper prints the table twice, so this stops at the first one's average."""
    lines = dropwhile(lambda line: not line.startswith("Table 8."), paper.splitlines())
    table = [line.split("\t") for line in takewhile(lambda line: not line.startswith("Average"), lines)]
    return [
        Row(
            [gloss.replace(".", " ") for gloss in glosses.lower().removesuffix("?").split()],
            glosses.endswith("?"),
            expected,
            chatgpt,
        )
        for _context, glosses, expected, chatgpt, _score in [cells for cells in table if len(cells) == 5][1:]
    ]


def embedder() -> Callable[[list[str]], np.ndarray]:
    try:
        from sentence_transformers import SentenceTransformer  # type: ignore[import-not-found]
    except ImportError as error:
        raise SystemExit(f"{error}. This benchmark needs: pip install sentence-transformers") from error
    encoder = SentenceTransformer(ENCODER)
    return lambda sentences: encoder.encode(sentences, normalize_embeddings=True)


def similarities(made: np.ndarray, expected: np.ndarray) -> tuple[float, float]:
    """The mean cosine of unit vectors, and their mean angular similarity (the paper's equation 3)."""
    # Rounding takes the cosine of equal sentences past 1.
    cosines = np.clip((made * expected).sum(axis=1), -1, 1)
    return float(cosines.mean()), float((1 - np.arccos(cosines) / np.pi).mean())


def sentences_for(rows: list[Row], **changes: object) -> list[tuple[str, str]]:
    with override_settings(LANGUAGE_MODEL=settings.LANGUAGE_MODEL | changes):
        return [sentence_for(row.words, "pt", question=row.question) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paper", type=Path)
    paper = parser.parse_args().paper
    if not paper.is_file() or not (rows := table_of(paper.read_text(encoding="utf-8", errors="replace"))):
        parser.error(f"{paper} is not a text file with a tab-separated Table 8")
    configure()
    django.setup()
    embed = embedder()

    ways = {"The words in order": [sentence for sentence, _how in sentences_for(rows, url="")]}
    if model_host():
        start = time.perf_counter()
        made = sentences_for(rows, seconds=SECONDS)
        seconds = (time.perf_counter() - start) / len(rows)
        name = settings.LANGUAGE_MODEL["name"] or "The model"
        fell_back = sum(how == "words" for _sentence, how in made)
        ways[f"{name} ({fell_back} fell back to the words, {seconds:.1f} s each)"] = [
            sentence for sentence, _how in made
        ]
    ways["ChatGPT, as the paper prints it"] = [row.chatgpt for row in rows]

    expected = embed([row.expected for row in rows])
    print(f"| Mean of {len(rows)} sentences | Cosine | Angular |\n|---|---|---|")
    for way, sentences in ways.items():
        cosine, angular = similarities(embed(sentences), expected)
        print(f"| {way} | {cosine:.3f} | {angular:.3f} |")


if __name__ == "__main__":
    main()
