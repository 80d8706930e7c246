"""Landmarks from a video on the server, with MediaPipe Holistic. It needs the `video` extra."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import av
import numpy as np

from ..clip import Clip
from ..landmarks import CLIP_PARTS, CLIP_POINTS

FPS = 15  # as the browser tracks a file


def can_track() -> bool:
    return find_spec("mediapipe") is not None


@cache
def holistic() -> Any:
    from mediapipe.python.solutions.holistic import Holistic

    # As in the browser: cleaning smooths, and Holistic's own smoothing lags behind fast hands.
    return Holistic(model_complexity=1, smooth_landmarks=False)


def track_video(path: Path) -> Clip:
    """The video must be upright, with square pixels."""
    holistic().reset()
    seconds: list[float] = []
    frames = []
    with av.open(path) as container:
        for frame in container.decode(video=0):
            if seconds and frame.time < seconds[-1] + 0.9 / FPS:
                continue
            found = holistic().process(frame.to_ndarray(format="rgb24"))
            points = np.full((CLIP_POINTS, 3), np.nan, np.float32)
            for part, place in CLIP_PARTS.items():
                if marks := getattr(found, f"{part}_landmarks"):
                    points[place] = [(mark.x, mark.y, mark.z) for mark in marks.landmark][
                        : len(points[place])
                    ]
            seconds.append(frame.time)
            frames.append(points)
    return Clip(
        frame.width, frame.height, np.subtract(seconds, seconds[0]).astype(np.float32), np.stack(frames)
    )
