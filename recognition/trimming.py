"""Where the sign is in a motion, and how its time is shared among the encoder's steps."""

import numpy as np

from .cleaning import clean
from .clip import Clip, ClipError
from .landmarks import CLIP_HANDS, FINGERTIPS, WRIST, Floats
from .motion import Motion, frames_at, hands_of, length, palms_of

TRACE_FRAMES = 32
# Heights are in shoulder widths below the shoulders.
CHEST = 0.7
WAIST = 1.25
SIGN_DEPTH = 0.3  # how far a low sign may dip under its highest point
SAME_SIGN_SECONDS = 0.35  # hands that dip for less than this are still in one sign
MOVING_SPEED = 0.35  # shoulder widths a second
HOLD_WEIGHT = 0.2
END_HOLD_SECONDS = 0.35


def trace(motion: Motion) -> Floats:
    """The sign alone, on a fixed number of frames, with its holds shortened: (32, 50, 3)."""
    points = motion.points[sign_span(motion)]
    weights = np.clip(hand_speed(points, motion.fps) / MOVING_SPEED, HOLD_WEIGHT, 1)
    elapsed = np.concatenate([[0], np.cumsum((weights[1:] + weights[:-1]) / 2)])
    positions = np.interp(np.linspace(0, elapsed[-1], TRACE_FRAMES), elapsed, np.arange(len(points)))
    return frames_at(points, positions.astype(np.float32))


def traced(clip: Clip) -> Floats | None:
    """None for a clip that the product would refuse."""
    try:
        return trace(clean(clip))
    except ClipError:
        return None


def sign_span(motion: Motion) -> slice:
    """The frames of the sign, without the rests and stray reaches around it."""
    palms = palms_of(motion.points)
    height = np.fmin(palms[:, 0, 1], palms[:, 1, 1])
    if np.isnan(height).all():
        raise ClipError("no_hands", "No hand was seen for long enough in the clip.")
    highest = np.nanmin(height)
    line = max(min(highest + SIGN_DEPTH, WAIST), CHEST, highest + 0.1)
    raised = np.flatnonzero(height < line)
    speed = hand_speed(motion.points, motion.fps)
    # A sign is high, near the body and moving; a hand on its way to the mouse is none for long.
    sideways = np.fmin(np.abs(palms[:, 0, 0]), np.abs(palms[:, 1, 0]))
    worth = (line - height) * np.clip(speed / MOVING_SPEED, HOLD_WEIGHT, 1) / np.maximum(sideways, 0.6)
    runs = np.split(raised, np.flatnonzero(np.diff(raised) > SAME_SIGN_SECONDS * motion.fps) + 1)
    run = max(runs, key=lambda frames: worth[frames].sum())
    start, stop = int(run[0]), int(run[-1]) + 1
    moving = start + np.flatnonzero(speed[start:stop] > MOVING_SPEED)
    if moving.size:
        hold = round(END_HOLD_SECONDS * motion.fps)
        start, stop = max(start, moving[0] - hold), min(stop, moving[-1] + 1 + hold)
    return slice(start, stop)


def hand_speed(points: Floats, fps: float) -> Floats:
    """The busier hand's speed in each frame, taken over enough time to ignore jitter."""
    reach = max(1, round(0.07 * fps))
    frames = np.arange(len(points))
    before, after = np.maximum(frames - reach, 0), np.minimum(frames + reach, len(points) - 1)
    outline = hands_of(points)[:, :, [WRIST, *FINGERTIPS], :2]
    moved = length(outline[after] - outline[before]).mean(-1)
    busier = np.fmax(np.fmax(moved[:, 0], moved[:, 1]), 0)
    return (busier * fps / np.maximum(after - before, 1)).astype(np.float32)


def tracked_share(clip: Clip, motion: Motion) -> float:
    """In how much of the sign the tracker found a hand, before any gap was filled. Never 0."""
    span = sign_span(motion)
    during = (clip.seconds >= span.start / motion.fps) & (clip.seconds <= span.stop / motion.fps)
    found = ~np.isnan(clip.points[during, CLIP_HANDS, 0]).all(1)
    return max(int(found.sum()), 1) / max(found.size, 1)


def trace_seconds(motion: Motion) -> float:
    span = sign_span(motion)
    return float(span.stop - span.start) / motion.fps
