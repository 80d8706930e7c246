"""What the describer says of each clip, as it is stored, and what several clips say together."""

import numpy as np
from numpy.typing import NDArray

from ..landmarks import Indices
from .vocabulary import MAIN_SLOTS, PLACE, SLOTS, UNITS, UNKNOWN

CERTAIN = 255
# A value for each slot, how many clips it stands for, and the main slots' chances in 255ths.
DESCRIPTION = np.dtype(
    [
        ("codes", np.int8, len(SLOTS)),
        ("takes", np.uint8),
        *((name, np.uint8, len(UNITS[name].names)) for name in MAIN_SLOTS),
    ]
)
Descriptions = NDArray[np.void]


def pooled(descriptions: Descriptions, groups: Indices) -> Descriptions:
    """One for each group, numbered from 0. A gloss may cover several signs, so only the clips that share its
    commonest hands and area have a say."""
    count = int(groups.max(initial=-1)) + 1
    codes = descriptions["codes"]

    def vote(values: Indices, weights: np.ndarray) -> Indices:
        size = int(values.max(initial=0)) + 1 - UNKNOWN
        return (
            np.bincount(groups * size + values - UNKNOWN, weights, count * size)
            .reshape(count, size)
            .argmax(1)
            + UNKNOWN
        )

    kinds = codes[:, PLACE["hands"]] * len(UNITS["area"].names) + codes[:, PLACE["area"]]
    weights = descriptions["takes"] * (kinds == vote(kinds, descriptions["takes"])[groups]).astype(np.float32)
    result = np.zeros(count, DESCRIPTION)
    result["takes"] = np.bincount(groups, descriptions["takes"], count).clip(max=255)
    result["codes"] = np.stack([vote(slot, weights) for slot in codes.T], 1)
    for name in MAIN_SLOTS:
        sums = np.stack(
            [np.bincount(groups, chances * weights, count) for chances in descriptions[name].T], 1
        )
        result[name] = sums / np.bincount(groups, weights, count)[:, None] + 0.5
    return result
