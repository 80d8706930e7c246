"""Other ways in which a sign could have been made and filmed, for a whole batch at once."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from ..features import LEAD_DOUBT, STEPS, right_lead, steps_of
from ..landmarks import ARMS, ELBOWS, EYES, LEFT, MIDDLE_KNUCKLE, MOUTH, WRIST, Floats
from ..motion import hands_of, length, mirrored
from .config import TrainConfig


def augment(traces: Floats, config: TrainConfig, rng: Generator) -> Floats:
    """(signs, 32, 50, 3) to (signs, steps, 50, 3), with the leading hand mostly on the right."""
    steps = steps_of(traces, warped_time(len(traces), config, rng))
    flipped = right_lead(steps) + rng.normal(0, LEAD_DOUBT * config.flip, len(steps)) < 0
    steps[flipped] = mirrored(steps[flipped])
    vary_hands(steps, config, rng)
    bring_camera_near(steps, rng)
    vary_body(steps, config, rng)
    lose_parts(steps, rng)
    add_idle_hands(steps, rng)
    return steps


def noise(rng: Generator, spread: float, *shape: int) -> Floats:
    return rng.standard_normal(shape, np.float32) * np.float32(spread)


def warped_time(count: int, config: TrainConfig, rng: Generator) -> Floats:
    drift, jitter = noise(rng, config.time_jitter, 2, count, STEPS - 1)
    pace = np.exp(0.7 * drift.cumsum(1) + jitter)
    shares = np.concatenate([np.zeros((count, 1)), pace.cumsum(1)], 1) / pace.sum(1, keepdims=True)
    # Some signers go back and make part of the movement once more.
    back = (rng.random((count, 1)) < config.repeat_share) * rng.uniform(0.2, 0.5, (count, 1))
    turn = rng.uniform(0.55, 0.85, (count, 1))
    along = shares * (1 + 2 * back)
    shares = along - 2 * (along - turn).clip(0, back)
    # Corpus clips begin and end inside the sign.
    start, cut = np.abs(noise(rng, 0.11, 2, count, 1)).clip(0, 0.3)
    return (start + shares * (1 - start - cut)).astype(np.float32)


def rotations(vectors: Floats) -> Floats:
    matrices = Rotation.from_rotvec(vectors.reshape(-1, 3)).as_matrix()
    return matrices.reshape(*vectors.shape, 3).astype(np.float32)


def vary_hands(steps: Floats, config: TrainConfig, rng: Generator) -> None:
    count = len(steps)
    hands = hands_of(steps)
    centres = hands[..., MIDDLE_KNUCKLE, None, :].copy()
    turn = rotations(noise(rng, 0.16, count, 1, 2, 3) + noise(rng, 0.12, count, 1, 1, 3))
    stretch = np.exp(noise(rng, 0.1, count, 1, 1, 1, 1) + noise(rng, 0.06, count, 1, 1, 1, 3))
    stretch[..., 2] *= np.exp(noise(rng, 0.15, count, 1, 1, 1))
    shape = (hands - centres) @ (turn * stretch)
    # Each finger is a little more or less bent, and the error grows towards its tip.
    shape[..., 1:, :] += noise(rng, 0.005, count, 1, 2, 5, 4, 3).cumsum(4).reshape(count, 1, 2, 20, 3)

    seen = ~np.isnan(centres)
    middle = np.where(seen, centres, 0).sum(1, keepdims=True) / seen.sum(1, keepdims=True).clip(1)
    larger = np.expm1(noise(rng, 0.2, count, 1, 1, 1, 1))
    shift = noise(rng, config.hand_shift, count, 1, 1, 1, 3) + noise(
        rng, config.hand_shift / 2, count, 1, 2, 1, 3
    )
    hands[:] = shape + centres + (centres - middle) * larger + shift
    hands[..., 2] -= hands[..., WRIST, None, 2]


def bring_camera_near(steps: Floats, rng: Generator) -> None:
    """To a laptop's camera, hands are larger and further out the further they reach from the face."""
    count = len(steps)
    hands = hands_of(steps)
    nearness = ((rng.random(count) < 0.35) * rng.uniform(0, 0.4, count)).reshape(count, 1, 1, 1, 1)
    from_face = length(hands[..., MIDDLE_KNUCKLE, :2] - steps[:, :, MOUTH, None, :2])[..., None, None]
    lens = noise(rng, 0.2, count, 1, 1, 1, 3) * (1, 1, 0)
    hands += (hands - lens) * nearness * (0.3 + from_face).clip(max=1)


def vary_body(steps: Floats, config: TrainConfig, rng: Generator) -> None:
    count = len(steps)
    steps[:, :, [EYES, MOUTH], :2] += noise(rng, 0.015, count, 1, 1, 2)
    steps[:, :, ARMS, :2] += noise(rng, 0.05, count, 1, 4, 2)
    camera = np.eye(3, dtype=np.float32) * np.exp(
        noise(rng, 0.08, count, 1, 1) + noise(rng, 0.06, count, 1, 3)
    )
    camera[:, 1, 0] = noise(rng, config.shear, count)
    camera[:, 0, 1] = noise(rng, config.shear / 2, count)
    steps[:] = (steps.reshape(count, -1, 3) @ camera).reshape(steps.shape)
    steps[..., :2] += noise(rng, 0.06, count, 1, 1, 2)


def lose_parts(steps: Floats, rng: Generator) -> None:
    count = len(steps)
    steps[rng.random(count) < 0.15, ..., 2] = 0
    steps[rng.random(count) < 0.3, :, ARMS] = np.nan
    steps[rng.random(count) < 0.2, :, ELBOWS] = np.nan
    hands_of(steps)[rng.random(count) < 0.06, :, LEFT] = np.nan


def add_idle_hands(steps: Floats, rng: Generator) -> None:
    """In some one-handed signs the other hand lies in view, on the desk or the belly."""
    left = hands_of(steps)[:, :, LEFT]
    idle = np.flatnonzero(np.isnan(left[:, :, WRIST, 0]).all(1) & (rng.random(len(steps)) < 0.25))
    lying = left[rng.integers(len(steps), size=len(idle)), 0]
    places = rng.uniform((-0.1, 0.8), (0.6, 1.25), (len(idle), 2))
    lying[..., :2] += (places - lying[:, MIDDLE_KNUCKLE, :2])[:, None]
    left[idle] = lying[:, None]
