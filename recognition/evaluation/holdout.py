"""Which of a dictionary's examples to search with, when nobody has split them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ..landmarks import Flags

FOLDS = 4


def query_folds(glosses: Sequence[str], signers: Sequence[str]) -> tuple[list[Flags], bool]:
    """For each fold the rows that it holds out, and whether those are whole signers."""
    known = [signer for signer, _count in Counter(filter(None, signers)).most_common()]
    if len(known) > 1:
        # The most prolific signer comes last, since the first fold is the one that training gives up.
        fold_of = {signer: place % FOLDS for place, signer in enumerate([*known[1:], known[0]])}
        folds = answerable(glosses, np.array([fold_of.get(signer, -1) for signer in signers]))
        if folds:
            return folds, True
    seen: dict[str, int] = defaultdict(int)
    turns = []
    for gloss in glosses:
        turns.append(seen[gloss] % FOLDS)
        seen[gloss] += 1
    return answerable(glosses, np.array(turns)), False


def answerable(glosses: Sequence[str], fold_of_row: np.ndarray) -> list[Flags]:
    """The folds that hold out a sign which the other rows have too."""
    names = np.array(glosses, str)
    folds = [fold_of_row == fold for fold in range(FOLDS)]
    return [held for held in folds if np.isin(names[held], names[~held]).any()]
