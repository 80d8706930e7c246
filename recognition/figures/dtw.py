"""Aligning two traces by dynamic time warping."""

import numpy as np

from ..landmarks import Floats, Indices
from ..motion import bones_of, hands_of, length, palms_of, unit

LOOSE_ENDS = 5  # frames that an alignment may skip at either end
ONE_HAND_MISSING = 0.45


def frame_costs(first: Floats, second: Floats) -> Floats:
    """How unlike each frame of each trace is to each of the others': (firsts, seconds, frames, frames)."""

    def described(points: Floats) -> Floats:
        hands = hands_of(points)
        bones = unit(bones_of(hands)).reshape(*hands.shape[:3], -1)
        return np.concatenate([palms_of(points) * 1.2, bones * 0.17], -1).transpose(2, 0, 1, 3)

    ours, theirs = described(first), described(second)  # (side, traces, frames, values)
    flat_ours, flat_theirs = (each.reshape(2, -1, each.shape[-1]) for each in (ours, theirs))
    squares = length(flat_ours)[:, :, None] ** 2 + length(flat_theirs)[:, None] ** 2
    apart = np.sqrt((squares - 2 * flat_ours @ flat_theirs.transpose(0, 2, 1)).clip(0))
    here, there = ~np.isnan(flat_ours[:, :, None, 0]), ~np.isnan(flat_theirs[:, None, :, 0])
    costs = np.where(here & there, apart, (here ^ there) * np.float32(2 * ONE_HAND_MISSING))
    mean = costs.sum(0) / (here | there).sum(0).clip(1)
    return mean.reshape(*ours.shape[1:3], *theirs.shape[1:3]).transpose(0, 2, 1, 3).astype(np.float32)


def aligned(costs: Floats) -> tuple[Floats, Indices]:
    """Dynamic time warping of (..., frames, frames): the mean cost, and a column for each row."""
    frames = costs.shape[-1]
    total = np.where(np.arange(frames) <= LOOSE_ENDS, costs[..., 0, :], np.inf)
    choices = []
    for row in range(1, frames):
        padded = np.concatenate([np.full((*total.shape[:-1], 2), np.inf), total], -1)
        # Stay, advance by one or advance by two; an even pace is a little cheaper.
        options = np.stack([total + 0.05, padded[..., 1:-1], padded[..., :-2] + 0.05])
        choices.append(options.argmin(0))
        total = options.min(0) + costs[..., row, :]
    total[..., : frames - 1 - LOOSE_ENDS] = np.inf
    path = [total.argmin(-1)[..., None]]
    for choice in reversed(choices):
        path.append(path[-1] - np.take_along_axis(choice, path[-1], -1))
    return (total.min(-1) / frames).astype(np.float32), np.concatenate(path[::-1], -1)
