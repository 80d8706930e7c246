"""Ranking a dictionary's signs by how close their references are to a query."""

from dataclasses import dataclass

import numpy as np

from .landmarks import Floats, Indices
from .motion import length, unit

SHORTLIST = 64
CENTRE_SHARE = 0.5
CLOSEST = 12
BLOCK = 512  # signs at a time, where all at once would take too much memory


@dataclass(frozen=True)
class Ranking:
    """The closest signs, best first."""

    signs: Indices
    scores: Floats
    spans: Indices  # (signs, 2): where each sign's part of the next two arrays lies
    labels: Indices
    closeness: Floats

    def references(self, place: int) -> tuple[int, ...]:
        """One sign's closest references, in order."""
        span = slice(*self.spans[place])
        return tuple(self.labels[span][np.argsort(-self.closeness[span])[:CLOSEST]].tolist())


def sign_scores(queries: Floats, references: Floats) -> Floats:
    """What `Index.rank` gives one sign, for several queries."""
    return CENTRE_SHARE * queries @ unit(references.sum(0)) + (1 - CENTRE_SHARE) * (
        queries @ references.T
    ).max(1)


class Index:
    """A sign scores by its references' centre, which evens out signers, and by its nearest
    reference, which keeps a rare variant findable. Centres alone choose the shortlist, so a search
    costs by the number of signs and not of references.
    """

    def __init__(
        self, vectors: np.ndarray, signs: Indices, references: Indices, centres: Floats | None = None
    ) -> None:
        """The vectors may be of any length and type: as bytes, they take a quarter of the memory."""
        order = np.argsort(signs, kind="stable")
        self.vectors = vectors[order]
        self.references = references[order]
        self.signs, self.starts, self.counts = np.unique(signs[order], return_index=True, return_counts=True)
        self.centres = (
            np.empty((len(self.signs), vectors.shape[1]), np.float32) if centres is None else centres
        )
        for first in range(0, len(self.signs) if centres is None else 0, BLOCK):
            starts = self.starts[first : first + BLOCK]
            block = self.unit_vectors(slice(starts[0], starts[0] + self.counts[first : first + BLOCK].sum()))
            self.centres[first : first + BLOCK] = unit(np.add.reduceat(block, starts - starts[0]))

    def updated(self, signs: set[int], new: "Index") -> "Index":
        """With whatever `new` has in place of these signs."""
        kept = ~np.isin(self.signs, list(signs))
        rows = kept.repeat(self.counts)
        places = self.signs[kept].searchsorted(new.signs)
        return Index(
            np.concatenate([self.vectors[rows], new.vectors]),
            np.concatenate([self.signs.repeat(self.counts)[rows], new.signs.repeat(new.counts)]),
            np.concatenate([self.references[rows], new.references]),
            np.insert(self.centres[kept], places, new.centres, 0),
        )

    def unit_vectors(self, rows: slice | Indices) -> Floats:
        return unit(self.vectors[rows].astype(np.float32))

    def centre_of(self, sign: int) -> Floats | None:
        return self.centres[self.signs.searchsorted(sign)] if self.rows_of(sign).stop else None

    def rows_of(self, sign: int) -> slice:
        place = self.signs.searchsorted(sign)
        is_known = place < len(self.signs) and self.signs[place] == sign
        return slice(self.starts[place], self.starts[place] + self.counts[place]) if is_known else slice(0)

    def twins(self, likeness: float) -> list[tuple[int, int, float]]:
        """Each sign with its nearest other, where their centres are at least this alike."""
        pairs = {}
        for start in range(0, len(self.signs), BLOCK):
            block = self.centres[start : start + BLOCK] @ self.centres.T
            np.fill_diagonal(block[:, start:], -1)
            for row in np.flatnonzero(block.max(1) >= likeness):
                pair = sorted(self.signs[[start + row, block[row].argmax()]].tolist())
                pairs[tuple(pair)] = float(block[row].max())
        return [(sign, other, value) for (sign, other), value in pairs.items()]

    def rank(self, query: Floats, bonus: Floats | None = None) -> Ranking:
        """`bonus` counts towards each sign's place, and not towards its score."""
        to_centres = self.centres @ query
        chosen = np.arange(len(to_centres))
        if len(chosen) > SHORTLIST:
            chosen = np.argpartition(-to_centres if bonus is None else -to_centres - bonus, SHORTLIST)[
                :SHORTLIST
            ]
        counts = self.counts[chosen]
        stops = counts.cumsum()
        rows = np.arange(counts.sum()) + np.repeat(self.starts[chosen] - stops + counts, counts)
        vectors = self.vectors[rows].astype(np.float32)
        closeness = vectors @ query / (length(vectors) + np.float32(1e-6))
        nearest = np.maximum.reduceat(closeness, stops - counts) if len(rows) else closeness
        scores = CENTRE_SHARE * to_centres[chosen] + (1 - CENTRE_SHARE) * nearest
        order = np.argsort(-scores if bonus is None else -scores - bonus[chosen], kind="stable")
        spans = np.stack([stops - counts, stops], 1)[order]
        return Ranking(self.signs[chosen[order]], scores[order], spans, self.references[rows], closeness)
