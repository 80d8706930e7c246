"""Long clips: several signs in a row, or a minute of something else."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from recognition import non_signs, webcam
from recognition.cleaning import clean
from recognition.clip import Clip
from recognition.landmarks import CLIP_HANDS, POSE_WRISTS, Floats
from recognition.trimming import sign_span

FPS = 25
RISE = 0.2  # seconds that are kept around a sign when its rests are cut


def frames_of(clip: Clip, *, tight: bool) -> Floats:
    motion = clean(clip)
    span = sign_span(motion)
    start, stop = (
        (max(span.start / motion.fps - RISE, 0), min(span.stop / motion.fps + RISE, clip.seconds[-1]))
        if tight
        else (0, clip.seconds[-1])
    )
    return webcam.reframed(clip, np.random.default_rng(0), shoulder_pixels=150, middle=(0.5, 0.45)).points[
        clip.seconds.searchsorted(np.arange(start, stop, 1 / FPS)).clip(max=len(clip.seconds) - 1)
    ]


def joined(
    clips: list[Clip], rest: float, *, tight: bool = False, raised: bool = False
) -> tuple[Clip, list[tuple[float, float]]]:
    """In a rest the hands are out of sight or, if `raised`, stay where the sign left them. Also gives
    each sign's time.
    """
    parts: list[Floats] = []
    times = []
    for clip in clips:
        frames = frames_of(clip, tight=tight)
        if raised:
            frames = frames[round(RISE * FPS) : -round(RISE * FPS) - 2] if len(frames) > 16 else frames
        pause = np.repeat(frames[-1:], round(rest * FPS), 0)
        if not raised:
            pause[:, CLIP_HANDS], pause[:, POSE_WRISTS, 1] = np.nan, 1.1
        start = sum(map(len, parts)) / FPS
        times.append((start, start + len(frames) / FPS))
        parts += [frames, pause]
    points = np.concatenate(parts)
    return Clip(640, 480, np.arange(len(points), dtype=np.float32) / FPS, points), times


def minute_of(kind: Callable[[Clip, Generator], Clip], clip: Clip, rng: Generator) -> Clip:
    points = np.concatenate([kind(clip, rng).points for _part in range(60)])[: 60 * non_signs.FPS]
    return replace(clip, seconds=np.arange(len(points), dtype=np.float32) / non_signs.FPS, points=points)
