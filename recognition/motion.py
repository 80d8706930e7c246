"""A motion: evenly spaced frames of points, measured on the signer's own body."""

from dataclasses import dataclass

import numpy as np

from .landmarks import BONE_STARTS, HAND_POINTS, HANDS, MOTION_MIRROR, PALM, Floats

FLIP_X = np.array([-1, 1, 1], np.float32)


@dataclass(frozen=True)
class Motion:
    fps: float
    # (frames, 50, 3) in shoulder widths from between the shoulders; y grows downwards.
    # A hand that is out of sight is NaN. Depth is 0 where unknown.
    points: Floats


def hands_of(points: Floats) -> Floats:
    """A view of the hands: (..., 50, 3) to (..., 2, 21, 3)."""
    return points[..., HANDS, :].reshape(*points.shape[:-2], 2, HAND_POINTS, 3)


def palms_of(points: Floats) -> Floats:
    """The middle of each palm in the picture's plane: (..., 2, 2)."""
    return hands_of(points)[..., PALM, :2].mean(-2)


def bones_of(hands: Floats) -> Floats:
    """Each bone, from the wrist outwards: (..., 21, 3) to (..., 20, 3)."""
    return hands[..., 1:, :] - hands[..., BONE_STARTS, :]


def mirrored(points: Floats) -> Floats:
    return points[..., MOTION_MIRROR, :] * FLIP_X


def length(vectors: Floats) -> Floats:
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def unit(vectors: Floats) -> Floats:
    return vectors / (length(vectors)[..., None] + np.float32(1e-6))


def frames_at(points: Floats, positions: Floats) -> Floats:
    """Frames at fractional positions. Beside a missing point, the nearer frame decides."""
    before = positions.astype(np.intp).clip(0, len(points) - 1)
    after = np.minimum(before + 1, len(points) - 1)
    share = (positions - before).astype(np.float32)[..., None, None]
    first, second = points[before], points[after]
    blend = first + share * (second - first)
    return np.where(np.isnan(blend), np.where(share < 0.5, first, second), blend)


def resampled(points: Floats, count: int) -> Floats:
    return frames_at(points, np.linspace(0, len(points) - 1, count, dtype=np.float32))
