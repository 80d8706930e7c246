"""A handshape drawn from its description in the vocabulary: a right hand, as someone facing it sees it."""

from typing import Any

import numpy as np

from recognition.form.vocabulary import POSTURES
from recognition.landmarks import Floats

from .figure import FINGERS

# In palm lengths: x towards the thumb, y towards the fingers, z out of the palm.
KNUCKLES = np.array([(0.36, 1.0, 0), (0.12, 1.04, 0), (-0.12, 1.0, 0), (-0.35, 0.9, 0)])
BONES = np.array([(0.44, 0.27, 0.2), (0.48, 0.3, 0.21), (0.45, 0.28, 0.2), (0.35, 0.21, 0.18)])
FAN = np.radians([13, 2, -10, -24])
PALM = np.array([(-0.27, 0.02, 0), (0.25, 0.02, 0), (0.4, 0.45, 0.1), *KNUCKLES, (-0.38, 0.4, 0.05)])
THUMB_BASE = (0.28, 0.25, 0.12)
THUMBS = {
    "out": [(0.62, 0.42, 0.1), (0.88, 0.56, 0.1), (1.12, 0.62, 0.1)],
    "beside": [(0.56, 0.55, 0.15), (0.63, 0.9, 0.18), (0.63, 1.22, 0.18)],
    "across": [(0.5, 0.48, 0.3), (0.3, 0.68, 0.55), (-0.02, 0.7, 0.6)],
    "facing": [(0.38, 0.3, 0.42), (0.36, 0.4, 0.72), (0.32, 0.56, 0.95)],
}
SCALE = 41
INK = "#1d2730"
SKIN = "#fff3e2"


def finger_points(place: int, posture: str, spread: float) -> Floats:
    bends = np.radians(np.cumsum(POSTURES[posture]))
    # Two fingers part evenly; a closed one does not part at all.
    fan = (
        0
        if posture in "ko"
        else spread * (FAN[place] if abs(spread) < 1.5 else np.radians((9, -9, 0, 0)[place]))
    )
    directions = np.stack([np.full(3, np.sin(fan)), np.cos(bends) * np.cos(fan), np.sin(bends)], 1)
    return np.vstack([KNUCKLES[place], KNUCKLES[place] + np.cumsum(directions * BONES[place, :, None], 0)])


def thumb_points(thumb: str, fingers: list[Floats]) -> Floats:
    if thumb in THUMBS:
        return np.array([THUMB_BASE, *THUMBS[thumb]])
    tip = fingers[int(thumb) - 1][-1] - (0, 0.2, 0)
    return np.linspace(THUMB_BASE, tip, 4) + np.outer([0, 1, 0.9, 0], (0.08, -0.1, 0.1))


def draw_hand(about: dict[str, Any]) -> str:
    """For a 100 by 100 picture."""
    fingers = [
        finger_points(place, posture, about.get("spread", 0))
        for place, posture in enumerate(about["fingers"])
    ]
    cos, sin = np.cos(np.radians(about.get("turn", 0))), np.sin(np.radians(about.get("turn", 0)))
    turn = np.array([[cos, 0, sin], [0, -1, 0], [-sin, 0, cos]]) * SCALE
    palm, *digits = (points @ turn for points in (PALM, thumb_points(about["thumb"], fingers), *fingers))
    flat = np.vstack([palm, *digits])[:, :2]
    shift = (50, 50) - (flat.min(0) + flat.max(0)) / 2

    def outlined(points: Floats, colour: str, width: int, *, closed: bool = False) -> str:
        line = "M" + " ".join(f"{value:.0f}" for value in (points[:, :2] + shift).flat)
        if closed:
            line += "Z"
        fill = colour if closed else "none"
        return "".join(
            f'<path d="{line}" stroke="{pen}" stroke-width="{size}" fill="{fill}"/>'
            for pen, size in ((INK, width + 3), (colour, width))
        )

    # What is folded away has no colour, so that the fingers that matter stand out.
    folded = [about["thumb"] == "across", *(posture == "k" for posture in about["fingers"])]
    colours = [SKIN if is_folded else colour for colour, is_folded in zip(FINGERS, folded, strict=True)]
    nearest_last = sorted(zip(colours, digits, strict=True), key=lambda each: each[1][1:, 2].mean())
    return outlined(palm, SKIN, 10, closed=True) + "".join(
        outlined(points, colour, 8) for colour, points in nearest_last
    )
