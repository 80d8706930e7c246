"""What a home webcam does to a studio clip. Training imitates it; evaluation measures its cost."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .clip import Clip
from .landmarks import (
    CLIP_HANDS,
    CLIP_PARTS,
    PALM,
    POSE_ELBOWS,
    POSE_MIRROR,
    POSE_SHOULDERS,
    POSE_WRISTS,
    Floats,
)

HAND_PLACES = (CLIP_PARTS["left_hand"], CLIP_PARTS["right_hand"])


def with_shoulders(clip: Clip, frame: int) -> Floats:
    """One frame's points. If it lost the shoulders, it gets those of the nearest frame that has them."""
    found = np.flatnonzero(~np.isnan(clip.points[:, POSE_SHOULDERS, 0]).any(1))
    points = clip.points[frame].copy()
    if found.size:
        points[POSE_SHOULDERS] = clip.points[found[np.abs(found - frame).argmin()], POSE_SHOULDERS]
    return points


def shoulders(clip: Clip) -> tuple[Floats, Floats]:
    """Their middle, and one shoulder width, each as shares of the picture's width and height."""
    left, right = with_shoulders(clip, len(clip.points) // 2)[POSE_SHOULDERS, :2]
    size = np.array([clip.width, clip.height], np.float32)
    return (left + right) / 2, np.linalg.norm((left - right) * size) / size


def left_handed(clip: Clip, rng: Generator) -> Clip:
    points = clip.points[:, [*POSE_MIRROR, *range(44, 65), *range(23, 44)]]
    points[..., 0] = 1 - points[..., 0]
    return replace(clip, points=points)


def low_frame_rate(clip: Clip, rng: Generator, fps: float = 5) -> Clip:
    gaps = rng.uniform(0.6, 1.4, int(clip.seconds[-1] * fps * 2) + 2) / fps
    times = np.cumsum(gaps) - gaps[0] * rng.random()
    kept = np.unique(np.searchsorted(clip.seconds, times).clip(0, len(clip.seconds) - 1))
    return replace(clip, seconds=clip.seconds[kept] - clip.seconds[kept[0]], points=clip.points[kept])


def at_speed(clip: Clip, rng: Generator, speed: float) -> Clip:
    """Seen by the same camera, so a faster sign has fewer frames."""
    every = max(1, round(speed))
    return replace(clip, seconds=clip.seconds[::every] / np.float32(speed), points=clip.points[::every])


def reframed(
    clip: Clip,
    rng: Generator,
    *,
    size: tuple[int, int] = (640, 480),
    shoulder_pixels: float = 190,
    middle: tuple[float, float] = (0.5, 0.5),
    degrees: float = 0,
) -> Clip:
    """Another camera's picture of the same signing. A palm that leaves it is lost."""
    centre, width = shoulders(clip)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    on_body = (clip.points[..., :2] - centre) / width
    points = clip.points.copy()
    points[..., :2] = on_body @ np.array([[cos, sin], [-sin, cos]]) * shoulder_pixels / size + middle
    points[..., 2] *= shoulder_pixels / size[0] / width[0]
    for place in HAND_PLACES:
        palm = points[:, place][:, PALM, :2].mean(1)
        points[((palm < 0) | (palm > 1)).any(1), place] = np.nan
    return Clip(*size, clip.seconds, points)


def without_elbows(clip: Clip, rng: Generator) -> Clip:
    points = clip.points.copy()
    points[:, POSE_ELBOWS] = np.nan
    return replace(clip, points=points)


def losing_hands(clip: Clip, rng: Generator, share: float = 0.2, run: int = 1) -> Clip:
    """Each hand is lost in this share of the frames, `run` frames at a time."""
    points = clip.points.copy()
    for place in HAND_PLACES:
        lost = np.repeat(rng.random(len(points) // run + 1) < share, run)[: len(points)]
        points[lost, place] = np.nan
    return replace(clip, points=points)


def without_depth(clip: Clip, rng: Generator) -> Clip:
    points = clip.points.copy()
    points[..., 2] = np.nan
    return replace(clip, points=points)


def between(clip: Clip, before: Floats, after: Floats) -> Clip:
    step = np.median(np.diff(clip.seconds)) if len(clip.seconds) > 1 else 1 / 30
    lead = np.arange(len(before)) * step
    own = clip.seconds + len(before) * step
    seconds = np.concatenate([lead, own, own[-1] + np.arange(1, len(after) + 1) * step])
    points = np.concatenate([before, clip.points, after])
    return replace(clip, seconds=seconds.astype(np.float32), points=points)


def with_rests(clip: Clip, rng: Generator, frames: int = 75) -> Clip:
    """The first and last pose are held, with the tracker's jitter."""

    def held(frame: Floats) -> Floats:
        jitter = rng.standard_normal((frames, *frame.shape), np.float32) * 0.004 * shoulders(clip)[1][0]
        return frame + jitter

    return between(clip, held(clip.points[0]), held(clip.points[-1]))


def with_mouse_reach(clip: Clip, rng: Generator) -> Clip:
    """Before and after the sign, a hand comes up low at the side, large as it nears the camera."""
    centre, width = shoulders(clip)
    place = HAND_PLACES[1]
    seen = clip.points[~np.isnan(clip.points[:, place.start, 0]), place]
    if not len(seen):
        return clip

    def reach(pose: Floats) -> Floats:
        rise = np.sin(np.linspace(0, np.pi, rng.integers(15, 30)))
        frames = np.repeat(pose[None], len(rise) + rng.integers(0, 12), 0)
        frames[:, CLIP_HANDS] = np.nan
        path = np.stack([-0.5 - rng.uniform(0.1, 0.6) * rise, 1.5 - rng.uniform(0.4, 1) * rise], 1)
        hand = seen[rng.integers(len(seen))]
        frames[: len(rise), place] = (hand - hand[0]) * 1.4
        frames[: len(rise), place, :2] += (centre + path * width)[:, None]
        frames[: len(rise), POSE_WRISTS[1], :2] = centre + path * width
        return frames

    return between(clip, reach(clip.points[0]), reach(clip.points[-1])[::-1])


def one_handed(clip: Clip, rng: Generator) -> Clip:
    """The hand that moves less holds the phone."""
    travel = [np.nansum(np.abs(np.diff(clip.points[:, place, :2], axis=0))) for place in HAND_PLACES]
    side = int(np.argmin(travel))
    points = clip.points.copy()
    points[:, HAND_PLACES[side]] = np.nan
    points[:, [POSE_ELBOWS[side], POSE_WRISTS[side]]] = np.nan
    return replace(clip, points=points)


def held_still(clip: Clip, rng: Generator) -> Clip:
    """Only the pose at the top of the sign, for a second."""
    outline = clip.points[:, CLIP_HANDS, :2]
    height = np.fmin.reduce(outline[..., 1], 1)
    raised = np.flatnonzero(height < np.nanmin(height) + 0.25 * shoulders(clip)[1][1])
    frame = with_shoulders(clip, int(raised[len(raised) // 2]))[None]
    return with_rests(replace(clip, seconds=clip.seconds[:1], points=frame), rng, frames=15)


def at_home(clip: Clip, rng: Generator) -> Clip:
    """A random mix of the above, for training."""
    if rng.random() < 0.03:
        clip = held_still(clip, rng)
    if rng.random() < 0.15:
        clip = with_mouse_reach(clip, rng)
    if rng.random() < 0.5:
        clip = at_speed(clip, rng, float(np.exp(rng.uniform(-0.5, 0.5))))
    if rng.random() < 0.5:
        clip = reframed(clip, rng, shoulder_pixels=rng.uniform(170, 300), middle=(0.5, rng.uniform(0.5, 0.7)))
    if rng.random() < 0.4:
        clip = losing_hands(clip, rng, rng.uniform(0.05, 0.35), int(rng.integers(1, 11)))
    if rng.random() < 0.55:
        clip = low_frame_rate(clip, rng, rng.uniform(3.5, 10))
    return clip
