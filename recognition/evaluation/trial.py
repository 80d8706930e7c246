"""Searching a dictionary of examples with other examples, and scoring the answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..clip import Clip
from ..encoder import Encoder
from ..formats.packs import LabelledClip
from ..index import Index, Ranking
from ..landmarks import Flags, Floats, Indices
from ..storage import vectors_from_bytes, vectors_to_bytes
from ..trimming import traced


@dataclass(frozen=True)
class Encoded:
    """Clips as vectors. One that the product would refuse is kept, as a miss."""

    glosses: np.ndarray
    signers: np.ndarray
    vectors: Floats
    signness: Floats
    usable: Flags

    def __getitem__(self, rows: Flags | Indices | list[int]) -> "Encoded":
        return Encoded(*(column[rows] for column in vars(self).values()))

    def __len__(self) -> int:
        return len(self.glosses)

    def __add__(self, other: "Encoded") -> "Encoded":
        return Encoded(
            *(np.concatenate([column, getattr(other, name)]) for name, column in vars(self).items())
        )

    def of_signs(self, glosses: Iterable[str]) -> "Encoded":
        return self[np.isin(self.glosses, list(glosses))]

    def one_of_each(self, rng: np.random.Generator) -> "Encoded":
        shuffled = self[rng.permutation(len(self))]
        return shuffled[np.unique(shuffled.glosses, return_index=True)[1]]


def encode(
    encoder: Encoder, examples: Sequence[LabelledClip], clips: Iterable[Clip] | None = None
) -> Encoded:
    """`clips`, if given, stand in for the examples' own."""
    traces = [traced(clip) for clip in clips or (example.clip for example in examples)]
    usable = np.array([each is not None for each in traces], bool)
    vectors = np.zeros((len(traces), encoder.size), np.float32)
    signness = np.zeros(len(traces), np.float32)
    if usable.any():
        vectors[usable], signness[usable] = encoder.embed(
            np.stack([each for each in traces if each is not None])
        )
    glosses, signers = (
        np.array([getattr(example, name) for example in examples], str) for name in ("gloss", "signer")
    )
    return Encoded(glosses, signers, vectors, signness, usable)


@dataclass(frozen=True)
class Trial:
    queries: Encoded
    glosses: np.ndarray  # what a ranking's signs index into
    rankings: list[Ranking]
    ranks: Floats  # from 1; infinite for a refused query, or a sign beyond the shortlist

    def top(self, places: int) -> float:
        return float((self.ranks <= places).mean() * 100)

    def answers(self) -> np.ndarray:
        """Each query's first result, or "" if it was refused."""
        first = self.glosses[[ranking.signs[0] for ranking in self.rankings]]
        return np.where(self.queries.usable, first, "")


def run_trial(references: Encoded, queries: Encoded, synonyms: dict[str, set[str]] | None = None) -> Trial:
    """Only the exact gloss counts, unless `synonyms` names others. A tie counts against it."""
    references = references[references.usable]
    glosses, signs = np.unique(references.glosses, return_inverse=True)
    stored = vectors_from_bytes(vectors_to_bytes(references.vectors), references.vectors.shape[1])
    index = Index(stored, signs, np.arange(len(signs)))
    rankings = [index.rank(vector) for vector in queries.vectors]
    ranks = np.full(len(queries), np.inf, np.float32)
    for row in np.flatnonzero(queries.usable):
        gloss = queries.glosses[row]
        ranking = rankings[row]
        right = np.isin(glosses[ranking.signs], [gloss, *(synonyms or {}).get(gloss, ())])
        if right.any():
            ranks[row] = 1 + (ranking.scores[~right] >= ranking.scores[right].max() - 1e-6).sum()
    return Trial(queries, glosses, rankings, ranks)
