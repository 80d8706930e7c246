"""From a clip to a motion: measure on the body, fill gaps, even out time, smooth."""

from functools import cache

import numpy as np
import scipy  # it loads `signal` at first use, which spares most commands a second

from .clip import Clip, ClipError
from .gaps import fill_gaps
from .landmarks import (
    BODY,
    CLIP_HANDS,
    EYES,
    HANDS,
    MOTION_POINTS,
    MOUTH,
    POSE_ELBOWS,
    POSE_EYES,
    POSE_MOUTH,
    POSE_SHOULDERS,
    POSE_WRISTS,
    WRIST,
    WRISTS,
    Flags,
    Floats,
)
from .motion import Motion, frames_at, hands_of, length

MIN_FPS = 15
MAX_FPS = 60
# The paper's window of 7 frames, at its corpus's 50 frames a second.
SMOOTHING_SECONDS = 7 / 50
SMOOTHING_ORDER = 2
WRONG_ARM = 0.3  # a hand this much nearer to the other arm belongs to it
MIN_SHOULDER_WIDTH = 0.01  # of the picture's height
MIN_HAND_POINTS = 15
FARTHEST = 10  # shoulder widths; no arm is this long


def clean(clip: Clip) -> Motion:
    points = in_body_frame(clip)
    match_hands_to_arms(points)
    wrists = clip.points[:, POSE_WRISTS, :2]
    fill_gaps(clip.seconds, points, arms_in_picture=np.abs(wrists - 0.5).max(-1) < 0.5)
    frame_seconds = float(np.median(np.diff(clip.seconds))) if len(points) > 1 else 1 / MAX_FPS
    fps = min(max(1 / frame_seconds, MIN_FPS), MAX_FPS)
    even = np.arange(round(float(clip.seconds[-1]) * fps) + 1) / fps
    positions = np.interp(even, clip.seconds, np.arange(len(points))).astype(np.float32)
    return Motion(fps, smooth(frames_at(points, positions), fps))


def in_body_frame(clip: Clip) -> Floats:
    """A motion's points at the clip's own times: (frames, 50, 3)."""
    aspect = clip.width / clip.height
    seen = clip.points * np.array([aspect, 1, aspect], np.float32)
    points = np.empty((len(seen), MOTION_POINTS, 3), np.float32)
    points[:, HANDS] = seen[:, CLIP_HANDS]
    points[:, EYES] = seen[:, POSE_EYES].mean(1)
    points[:, MOUTH] = seen[:, POSE_MOUTH].mean(1)
    points[:, MOUTH + 1 :] = seen[:, POSE_SHOULDERS + POSE_ELBOWS + POSE_WRISTS]
    points[:, BODY, 2] = 0  # the body's depth is unreliable
    points[..., 2] = np.where(np.isnan(points[..., 2]), 0, points[..., 2])
    points[np.isnan(points[..., 0])] = np.nan

    signing = whole_hands(hands_of(points)).any(1)
    if not signing.any():
        raise ClipError("no_hands", "No hand was seen in the clip.")
    shoulders = seen[:, POSE_SHOULDERS, :2]
    found = ~np.isnan(shoulders).any((1, 2))
    if not found.any():
        raise ClipError("no_body", "Both shoulders must be seen in the clip.")
    # One frame for the whole clip: a per-frame one would erase the lean that some signs carry.
    left, right = np.median(shoulders[found & signing if (found & signing).any() else found], 0)
    across = (left - right) * (1 if left[0] >= right[0] else -1)
    width = float(length(across))
    if width < MIN_SHOULDER_WIDTH:
        raise ClipError("no_body", "The shoulders are too close together: face the camera.")
    cos, sin = across / width
    points[..., :2] -= (left + right) / 2
    upright = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32) / np.float32(width)
    return (points.reshape(-1, 3) @ upright).reshape(points.shape).clip(-FARTHEST, FARTHEST)


def whole_hands(hands: Floats) -> Flags:
    """Complete or drop the hands that lack points, in place. Returns which are left: (frames, 2)."""
    missing = np.isnan(hands[..., 0])
    counts = (~missing).sum(-1)
    kept = counts >= MIN_HAND_POINTS
    hands[~kept] = np.nan
    for frame, side in zip(*np.nonzero(kept & missing.any(-1)), strict=True):
        known = np.flatnonzero(~missing[frame, side])
        nearest = np.abs(np.arange(hands.shape[2])[:, None] - known).argmin(1)
        hands[frame, side] = hands[frame, side, known[nearest]]
    return kept


def match_hands_to_arms(points: Floats) -> None:
    """Trackers at times give a hand to the wrong arm, or to both. Mended in place."""
    hands = hands_of(points)
    arms = points[:, WRISTS, :2]
    to_own, to_other = (length(hands[:, :, WRIST, :2] - each) for each in (arms, arms[:, ::-1]))
    doubled = np.flatnonzero(length(hands[:, 0, :, :2] - hands[:, 1, :, :2]).mean(-1) < 0.025)
    hands[doubled, np.nan_to_num(to_own[doubled], nan=FARTHEST).argmax(1)] = np.nan
    astray = (to_own > to_other + WRONG_ARM) & (to_other < WRONG_ARM)
    strays = np.where(astray[..., None, None], hands, np.nan)[:, ::-1]
    hands[astray] = np.nan
    np.copyto(hands, strays, where=np.isnan(hands))


def smooth(points: Floats, fps: float) -> Floats:
    """A Savitzky-Golay filter. Frames whose window is incomplete stay as they are."""
    # SciPy's own filter would spread a missing hand over its window.
    window = 2 * int(SMOOTHING_SECONDS * fps / 2 + 0.3) + 1
    if window <= SMOOTHING_ORDER + 1 or len(points) < window:
        return points
    inner = len(points) - window + 1
    fitted = sum(weight * points[at : at + inner] for at, weight in enumerate(filter_weights(window)))
    smoothed = points.copy()
    np.copyto(smoothed[window // 2 :][:inner], fitted, where=~np.isnan(fitted))
    return smoothed


@cache
def filter_weights(window: int) -> Floats:
    return scipy.signal.savgol_coeffs(window, SMOOTHING_ORDER).astype(np.float32)
