"""Ranking a dictionary's signs by how close their references are to a query."""

from dataclasses import dataclass

import numpy as np

from .landmarks import Floats, Indices
from .motion import unit

SHORTLIST = 64
CENTRE_SHARE = 0.5
TWIN_BLOCK = 512


@dataclass(frozen=True)
class Ranking:
    """The closest signs, best first."""

    signs: Indices
    scores: Floats
    spans: Indices  # (signs, 2): where each sign's part of the next two arrays lies
    labels: Indices
    closeness: Floats

    def references(self, place: int) -> tuple[int, ...]:
        """One sign's references, the closest first."""
        span = slice(*self.spans[place])
        return tuple(self.labels[span][np.argsort(-self.closeness[span])].tolist())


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

    def __init__(self, vectors: Floats, signs: Indices, references: Indices) -> None:
        order = np.argsort(signs, kind="stable")
        self.vectors, self.references = vectors[order], references[order]
        self.signs, self.starts, self.counts = np.unique(signs[order], return_index=True, return_counts=True)
        self.centres = unit(np.add.reduceat(self.vectors, self.starts)) if len(order) else self.vectors

    def centre_of(self, sign: int) -> Floats | None:
        place = np.flatnonzero(self.signs == sign)
        return self.centres[place[0]] if place.size else None

    def rows_of(self, sign: int) -> slice:
        place = self.signs.searchsorted(sign)
        is_known = place < len(self.signs) and self.signs[place] == sign
        return slice(self.starts[place], self.starts[place] + self.counts[place]) if is_known else slice(0)

    def twins(self, likeness: float) -> list[tuple[int, int, float]]:
        """Each sign with its nearest other, where their centres are at least this alike."""
        pairs = {}
        for start in range(0, len(self.signs), TWIN_BLOCK):
            block = self.centres[start : start + TWIN_BLOCK] @ self.centres.T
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
        closeness = self.vectors[rows] @ query
        nearest = np.maximum.reduceat(closeness, stops - counts) if len(rows) else closeness
        scores = CENTRE_SHARE * to_centres[chosen] + (1 - CENTRE_SHARE) * nearest
        order = np.argsort(-scores if bonus is None else -scores - bonus[chosen], kind="stable")
        spans = np.stack([stops - counts, stops], 1)[order]
        return Ranking(self.signs[chosen[order]], scores[order], spans, self.references[rows], closeness)
