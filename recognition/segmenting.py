"""Where each sign lies in a clip of several, signed with pauses between them.

Every decision uses only the frames before it, so a live stream and a whole video are cut alike.
"""

from dataclasses import dataclass, replace

import numpy as np

from .clip import Clip
from .encoder import Encoder
from .landmarks import (
    CLIP_HANDS,
    FINGERTIPS,
    MIDDLE_KNUCKLE,
    POSE_SHOULDERS,
    POSE_WRISTS,
    WRIST,
    Flags,
    Floats,
)
from .motion import length
from .trimming import traced

# Heights are in shoulder widths below the shoulders, and speeds in shoulder widths a second.
DOWN = 1.1
LOW = 0.7
ARM_UP = 0.75
STILL = 0.35
# In seconds.
SPEED_OVER = 0.13
REST = 0.1  # with the hands down
HOLD = 0.45  # with them up, after a sign's movement
LONG_HOLD = 1.0  # with them only raised: a held handshape, and not the moment before a sign
LOST = 0.8
MIN_SECONDS = 0.2
MAX_SECONDS = 8
MARGIN = 0.15
# Hands fidget low, so a movement that stays below this height must look more like a sign, by these log odds.
FIDGETING = 0.55
LOW_DOUBT = 3
OWN_MOVEMENT = 0.5  # the path, in shoulder widths, that a sign has besides rising and falling


@dataclass(frozen=True)
class Segment:
    start: float
    end: float
    clip: Clip  # with a little of the pauses around it
    highest: float = 0


@dataclass(frozen=True)
class Hands:
    """For each frame."""

    height: Floats  # of the higher one; NaN if neither is seen
    speed: Floats
    arm_up: Flags


def hands_in(clip: Clip) -> Hands:
    seconds = clip.seconds
    points = clip.points[..., :2] * np.array([clip.width / clip.height, 1], np.float32)
    found = np.flatnonzero(~np.isnan(points[:, POSE_SHOULDERS]).any((1, 2)))
    # Frame by frame: in a minute, people move, or take turns.
    shoulders = points[
        found[(found.searchsorted(np.arange(len(points)), "right") - 1).clip(0)]
        if found.size
        else slice(None)
    ][:, POSE_SHOULDERS]
    points = (points - shoulders.mean(1, keepdims=True)) / length(shoulders[:, :1] - shoulders[:, 1:]).clip(
        0.01
    )[..., None]
    hands = points[:, CLIP_HANDS].reshape(len(points), 2, -1, 2)
    heights = hands[:, :, MIDDLE_KNUCKLE, 1]
    before = (seconds.searchsorted(seconds - SPEED_OVER, "right") - 1).clip(0)
    outline = hands[:, :, [WRIST, *FINGERTIPS]]
    moved = np.where(heights < DOWN, length(outline - outline[before]).mean(-1), np.nan)
    speed = np.fmax(*moved.T) / np.maximum(seconds - seconds[before], SPEED_OVER)
    arms = (points[:, POSE_WRISTS, 1] < ARM_UP) & (clip.points[:, POSE_WRISTS, 1] < 1) & np.isnan(heights)
    return Hands(np.fmin(*heights.T), speed, arms.any(1))


def segments_in(clip: Clip, *, finished: bool = True) -> tuple[list[Segment], float]:
    """The signs that are over, and the time before which nothing is left to decide."""
    hands = hands_in(clip)
    seconds = clip.seconds.tolist()
    is_still = hands.speed < STILL
    is_up = (hands.height < DOWN) & ~(is_still & (hands.height > LOW))
    travelled = np.cumsum(np.nan_to_num(hands.speed) * np.diff(clip.seconds, prepend=0))
    spans = []
    start = None
    last_up = 0
    last_moved = 0
    after_hold = False  # the sign before ended with the hands up

    def moved_besides(rise: float, last: int) -> bool:
        """Whether the hands did more since the start than go up or down by this much."""
        return bool(travelled[last] - travelled[start] - 1.5 * max(rise, 0) > OWN_MOVEMENT)

    for frame, now in enumerate(seconds):
        if is_up[frame]:
            last_up = frame
            last_moved = last_moved if is_still[frame] else frame
            if start is None and not (after_hold and is_still[frame]):
                start = last_moved = frame
        # Counted from the first frame without them: the hands may have stayed up until then.
        is_down = frame > last_up and now - seconds[last_up + 1] >= (LOST if hands.arm_up[frame] else REST)
        if start is not None:
            held = (now - seconds[last_moved]) * is_up[frame]
            rise = hands.height[start] - hands.height[last_up]
            is_held = held >= LONG_HOLD or (
                held >= HOLD and moved_besides(0 if after_hold else rise, last_moved)
            )
            if (
                is_down
                or is_held
                or now - seconds[start] > MAX_SECONDS
                or (finished and frame == len(seconds) - 1)
            ):
                only_fell = after_hold and not moved_besides(-rise * (not is_up[frame]), last_up)
                if seconds[last_up] - seconds[start] >= MIN_SECONDS and not only_fell:
                    spans.append((start, last_up))
                start = None
                after_hold = bool(is_up[frame])
        after_hold &= not is_down
    segments = [
        Segment(
            seconds[first],
            seconds[last],
            cut(clip, first, last),
            float(np.nanmin(hands.height[first : last + 1])),
        )
        for first, last in spans
    ]
    return segments, seconds[-1 if start is None else start]


def cut(clip: Clip, first: int, last: int) -> Clip:
    kept = (clip.seconds >= clip.seconds[first] - MARGIN) & (clip.seconds <= clip.seconds[last] + MARGIN)
    return replace(clip, seconds=clip.seconds[kept] - clip.seconds[kept][0], points=clip.points[kept])


@dataclass(frozen=True)
class Signed:
    start: float
    end: float
    vector: Floats
    signness: float


def signs_in(
    clip: Clip, encoder: Encoder, *, finished: bool = True, whole: bool = False
) -> tuple[list[Signed], float]:
    """The segments that look like signs. A `whole` clip is one segment."""
    end = float(clip.seconds[-1])
    segments, settled = ([Segment(0, end, clip)], end) if whole else segments_in(clip, finished=finished)
    traces = [(segment, points) for segment in segments if (points := traced(segment.clip)) is not None]
    if not traces:
        return [], settled
    embedded = zip(traces, *encoder.embed(np.stack([points for _segment, points in traces])), strict=True)
    return [
        Signed(segment.start, segment.end, vector, float(signness))
        for (segment, _points), vector, signness in embedded
        if signness >= encoder.calibration.lowest_signness + (LOW_DOUBT if segment.highest > FIDGETING else 0)
    ], settled
