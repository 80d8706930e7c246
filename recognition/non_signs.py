"""Clips in which nobody signs, made from a real clip's body and hands."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .clip import Clip
from .landmarks import CLIP_HANDS, MIDDLE_KNUCKLE, POSE_ELBOWS, POSE_WRISTS, WRIST, Floats
from .motion import FLIP_X
from .webcam import HAND_PLACES, shoulders

FPS = 30


def drift(rng: Generator, frames: int, every: float) -> Floats:
    """A random path of spread 1 that turns about every so many frames: (frames, 2)."""
    turns = rng.standard_normal((int(frames / every) + 3, 2))
    position = np.arange(frames) / every + rng.random()
    share = (1 - np.cos(np.pi * (position % 1)))[:, None] / 2
    return (turns[position.astype(int)] * (1 - share) + turns[position.astype(int) + 1] * share).astype(
        np.float32
    )


def staged(clip: Clip, paths: list[Floats | None], rng: Generator, *, frozen: bool) -> Clip:
    """The clip's person with each hand on a path, in shoulder widths, or out of sight."""
    centre, width = shoulders(clip)
    frames = next(len(path) for path in paths if path is not None)
    points = np.repeat(clip.points[rng.integers(len(clip.points)), None], frames, 0)
    points[:, CLIP_HANDS] = points[:, POSE_ELBOWS + POSE_WRISTS] = np.nan
    seen = [clip.points[~np.isnan(clip.points[:, place.start, 0]), place] for place in HAND_PLACES]
    for side, path in enumerate(paths):
        if path is None:
            continue
        shapes = seen[side] if len(seen[side]) else seen[1 - side] * FLIP_X
        chosen = rng.random() + (0 if frozen else drift(rng, frames, rng.uniform(2, 12))[:, 0] / 3)
        hand = shapes[np.broadcast_to(chosen % 1 * (len(shapes) - 1), frames).astype(int)]
        hand[..., :2] += (centre + path * width - hand[:, MIDDLE_KNUCKLE, :2])[:, None]
        hand[..., :2] += rng.standard_normal((frames, 21, 2)) * rng.uniform(0, 0.008) * width
        points[:, HAND_PLACES[side]] = hand
        if rng.random() < 0.7:
            points[:, POSE_WRISTS[side]] = hand[:, WRIST]
            points[:, POSE_ELBOWS[side], :2] = centre + (path * 0.2 + (0.65 - 1.3 * side, 0.8)) * width
    return replace(clip, seconds=np.arange(frames, dtype=np.float32) / FPS, points=points)


def some_hands(paths: list[Floats], rng: Generator) -> list[Floats | None]:
    absent = rng.choice([0, 1, -1], p=[0.35, 0.1, 0.55])
    return [None if side == absent else path for side, path in enumerate(paths)]


def idle(clip: Clip, rng: Generator) -> Clip:
    """Hands on the desk or the belly, still or fidgeting."""
    frames = int(rng.integers(20, 90))
    height = rng.uniform(0.65, 1.6)
    paths = [
        drift(rng, frames, rng.uniform(5, 30)) * rng.uniform(0, 0.04)
        + np.array([out * rng.uniform(0, 0.6), height + rng.normal(0, 0.05)])
        for out in (1, -1)
    ]
    return staged(clip, some_hands(paths, rng), rng, frozen=rng.random() < 0.8)


def wandering(clip: Clip, rng: Generator) -> Clip:
    """Real handshapes on random paths through the signing space."""
    frames = int(rng.integers(30, 100))
    every = np.exp(rng.uniform(0, 2.8))
    spread = rng.uniform(0.12, 0.45)
    sums = rng.choice(3, p=[0.5, 0.3, 0.2])  # about one place, a random walk, or a slow glide
    paths = []
    for out in (1, -1):
        path = drift(rng, frames, every)
        for _sum in range(sums):
            path = path.cumsum(0)
            path = (path - path[0]) / path.std(0).max()
        paths.append((path * spread + rng.normal((out * 0.3, 0.2), 0.25)).astype(np.float32))
    return staged(clip, some_hands(paths, rng), rng, frozen=rng.random() < 0.6)


def scattered(clip: Clip, rng: Generator) -> Clip:
    """Points that make no hand."""
    clip = wandering(clip, rng)
    spread = np.exp(rng.uniform(-2.8, -0.5)) * shoulders(clip)[1][0]
    noise = rng.standard_normal((len(clip.points), 42, 3), np.float32) * spread
    clip.points[:, CLIP_HANDS] += [noise, noise[:1], noise.cumsum(0) / 5][rng.integers(3)]
    return clip


KINDS = {"idle hands": idle, "random motion": wandering, "random points": scattered}


def non_sign(clip: Clip, rng: Generator) -> Clip:
    return [idle, idle, wandering, wandering, wandering, wandering, scattered][rng.integers(7)](clip, rng)
