"""What the encoder reads. Every function takes a batch of signs: (signs, steps, 50, 3)."""

from typing import NamedTuple

import numpy as np

from .landmarks import (
    ELBOWS,
    EYES,
    FINGERTIPS,
    INDEX_KNUCKLE,
    INDEX_TIP,
    LITTLE_KNUCKLE,
    MIDDLE_KNUCKLE,
    MOUTH,
    PALM,
    THUMB_TIP,
    WRIST,
    WRISTS,
    Floats,
)
from .motion import FLIP_X, bones_of, frames_at, hands_of, length, mirrored, palms_of, unit
from .trimming import WAIST

STEPS = 16
LEAD_DOUBT = 0.12  # how far `right_lead` varies between takes of one sign
# The left hand is read as a mirrored right hand, so that one network serves both.
AS_RIGHT_HAND = np.stack([FLIP_X, np.ones(3, np.float32)])[:, None]
TIP_PAIRS = np.array(
    [(a, b) for a in FINGERTIPS for b in FINGERTIPS if a < b]
    + [(WRIST, tip) for tip in FINGERTIPS]
    + [(THUMB_TIP, joint) for joint in (5, 6, 10, 14, 17)]
).T
JOINTS = np.array([bone for bone in range(20) if bone % 4])
CONTACT_POINTS = [WRIST, MIDDLE_KNUCKLE, THUMB_TIP, INDEX_TIP, 12, 20]

# Places among a feature's values.
BONE_DIRECTIONS = slice(60, None)  # of appearance, after the points
BENDS_AND_SPREADS = slice(60, None)  # of handshape, after the bones
# Of location: whether the hand is seen, its palm, three fingertips, and further on how near it is.
SEEN = 0
PALM_PLACE = slice(1, 3)
INDEX_TIP_PLACE = slice(5, 7)
SEEN_AND_PALM = slice(0, 3)
SEEN_PALM_AND_TIPS = slice(0, 9)
NEARNESS = 25


class Features(NamedTuple):
    """Each is (signs, steps, 2, values), for the left hand and the right, and 0 where a hand is absent."""

    appearance: Floats  # the hand's points as the camera sees them
    handshape: Floats  # the same however the hand is turned
    orientation: Floats
    location: Floats
    movement: Floats
    contact: Floats  # against the other hand


def even_steps(traces: Floats) -> Floats:
    return steps_of(traces, np.tile(np.linspace(0.04, 0.96, STEPS, dtype=np.float32), (len(traces), 1)))


def steps_of(traces: Floats, shares: Floats) -> Floats:
    """Each trace's frames at the given shares of its length: shares is (signs, steps)."""
    count, frames = traces.shape[:2]
    positions = shares.clip(0, 0.9995) * (frames - 1) + frames * np.arange(count)[:, None]
    return frames_at(traces.reshape(count * frames, *traces.shape[2:]), positions)


def right_lead(steps: Floats) -> Floats:
    """From -1 when the left hand makes the sign alone, to 1 when the right does: (signs,)."""
    hands = hands_of(steps)[..., [WRIST, *FINGERTIPS], :2]
    raised = np.fmax(WAIST + 0.1 - palms_of(steps)[..., 1], 0)
    moved = np.fmax(length(np.diff(hands, axis=1)).mean(-1), 0)
    left, right = (raised.mean(1) + 0.5 * (moved * raised[:, 1:].clip(0, 1)).sum(1)).T
    return (right - left) / (right + left + np.float32(1e-6))


def right_handed(points: Floats) -> Floats:
    return points if right_lead(points[None])[0] >= 0 else mirrored(points)


def features(steps: Floats) -> Features:
    hands = hands_of(steps) * AS_RIGHT_HAND
    height = hands[..., PALM, 1].mean(-1)
    # A hand at rest is in the picture for some cameras and not for others; it must not count.
    lowest = np.fmax(np.fmin.reduce(height, axis=(1, 2)) + 0.3, WAIST)
    present = (height < lowest[:, None, None])[..., None]
    hands = np.where(present[..., None], hands, np.float32(0))
    seen = present.astype(np.float32)
    bones = bones_of(hands)
    size = length(bones).mean(-1, keepdims=True) * 2.2 + np.float32(1e-3)  # about the palm's length
    directions = unit(bones)
    axes = palm_axes(hands)
    marks = np.concatenate([hands[..., PALM, :2].mean(-2, keepdims=True), hands[..., FINGERTIPS[:3], :2]], -2)
    return Features(
        appearance=joined((hands[..., 1:, :] - hands[..., :1, :]) / size[..., None], directions),
        handshape=handshape(hands, directions, axes, size),
        orientation=joined(axes),
        location=joined(location(steps, marks, size, seen), arms(steps)),
        movement=movement(marks, seen),
        contact=contact(hands) * seen.prod(2, keepdims=True),
    )


def joined(*parts: Floats) -> Floats:
    return np.concatenate([part.reshape(*part.shape[:3], -1) for part in parts], -1)


def from_own_mean(values: Floats, seen: Floats) -> Floats:
    return (
        values - (values * seen).sum(1, keepdims=True) / (seen.sum(1, keepdims=True) + np.float32(1e-3))
    ) * seen


def cross(first: Floats, second: Floats) -> Floats:
    # On arrays this small, NumPy's own spends several times as long on checking its arguments.
    return first[..., (1, 2, 0)] * second[..., (2, 0, 1)] - first[..., (2, 0, 1)] * second[..., (1, 2, 0)]


def palm_axes(hands: Floats) -> Floats:
    """As columns: across the palm, along it, and out of it."""
    along = unit(hands[..., MIDDLE_KNUCKLE, :] - hands[..., WRIST, :])
    facing = unit(cross(hands[..., INDEX_KNUCKLE, :] - hands[..., LITTLE_KNUCKLE, :], along))
    return np.stack([cross(along, facing), along, facing], -1)


def handshape(hands: Floats, directions: Floats, axes: Floats, size: Floats) -> Floats:
    bends = np.einsum("...i,...i->...", directions[..., JOINTS, :], directions[..., JOINTS - 1, :])
    spreads = length(hands[..., TIP_PAIRS[0], :] - hands[..., TIP_PAIRS[1], :]) / size
    has_depth = (hands[..., INDEX_TIP, 2] != 0).astype(np.float32)
    return joined(directions @ axes, bends, spreads, has_depth)


def location(steps: Floats, marks: Floats, size: Floats, seen: Floats) -> Floats:
    eyes, mouth = (steps[:, :, point, None, None, :2] * AS_RIGHT_HAND[..., :2] for point in (EYES, MOUTH))
    # Close to the face a small distance changes the sign, so it is measured finely there.
    near_face = np.tanh(4 * (marks - eyes)), np.tanh(6 * (marks - mouth))
    nearness = 4 * from_own_mean(np.log(size + np.float32(0.02)), seen)
    return joined(seen, marks, *near_face, nearness) * seen


def arms(steps: Floats) -> Floats:
    elbows, wrists = (steps[:, :, joints, :2] * AS_RIGHT_HAND[:, 0, :2] for joints in (ELBOWS, WRISTS))
    raised = wrists[..., 1:] < 1  # lower than this, an arm is often the tracker's guess
    arm = joined(raised.astype(np.float32), wrists, unit(wrists - elbows))
    return np.where(raised & ~np.isnan(arm), arm, np.float32(0))


def movement(marks: Floats, seen: Floats) -> Floats:
    places = joined(marks)
    moved = np.zeros_like(places)
    moved[:, 1:] = np.diff(places, axis=1) * seen[:, 1:] * seen[:, :-1]
    return joined(np.tanh(4 * from_own_mean(places, seen)), np.tanh(10 * moved))


def contact(hands: Floats) -> Floats:
    own = hands[..., CONTACT_POINTS, :2]
    other = own[:, :, ::-1] * FLIP_X[:2]
    closeness = 2 * np.exp(-5 * length(own[:, :, 0, :, None] - other[:, :, 0, None]))
    # The two hands' tables of closeness are one table, so each carries half of it.
    return joined(closeness.reshape(*own.shape[:3], -1), np.tanh(4 * (other - own)))
