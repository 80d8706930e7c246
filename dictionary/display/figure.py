"""A motion drawn as a person: an SVG that animates itself, so it plays without JavaScript."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from recognition.landmarks import ELBOWS, FINGERTIPS, LEFT, MIDDLE_KNUCKLE, RIGHT, WRIST, Floats
from recognition.motion import Motion, hands_of

UNITS = 200  # per shoulder width, as in the template
PALM_OUTLINE = [0, 1, 5, 9, 13, 17]
# Each finger has its own colour and its own outline, so it shows without colour vision too.
FINGERS = {
    "#ffd166": [1, 2, 3, 4],
    "#ff8f80": [5, 6, 7, 8],
    "#8fd6ff": [9, 10, 11, 12],
    "#9be3a8": [13, 14, 15, 16],
    "#d9b8ff": [17, 18, 19, 20],
}
OUTWARDS = (1, -1)  # the signer's left is on the right of the picture
# Seconds. The pauses show where the loop begins and ends.
PAUSE_BEFORE = 0.25
PAUSE_AFTER = 0.5
MIN_SECONDS = 0.6


@dataclass(frozen=True)
class Track:
    """An attribute's value at each frame."""

    frames: list[str]

    @property
    def still(self) -> str:
        return self.frames[len(self.frames) // 2]

    @property
    def values(self) -> str:
        return ";".join([self.frames[0], *self.frames, self.frames[-1]])

    @property
    def moves(self) -> bool:
        return len(set(self.frames)) > 1


def draw(
    motion: Motion, name: str, *, still: bool = False, view: str = "", marks: Sequence[Track] = ()
) -> SafeString:
    """`name` keeps the figure's ids apart from those of others in one page. `marks` are paths drawn over
    it.
    """
    count = len(motion.points)
    seconds = max((count - 1) / motion.fps, MIN_SECONDS)
    total = PAUSE_BEFORE + seconds + PAUSE_AFTER
    times = [0, *(PAUSE_BEFORE + np.linspace(0, seconds, count)) / total, 1]
    context = {
        "name": name,
        "still": still,
        "view": view or view_box(motion.points),
        "marks": marks,
        "seconds": f"{total:.2f}",
        "times": ";".join(f"{time:.3g}" for time in times),
        "sides": [side_tracks(motion.points, side) for side in back_to_front(motion.points)],
    }
    return render_to_string("dictionary/figure.svg", context)


def view_box(points: Floats) -> str:
    """The smallest square that holds the head, the shoulders and the hands."""
    marks = np.concatenate([hands_of(points)[..., :2].reshape(-1, 2), [(-0.6, -1.02), (0.6, 0.35)]])
    low, high = np.nanmin(marks, 0).clip(-2) - 0.08, np.nanmax(marks, 0).clip(max=2) + 0.08
    side = (high - low).max()
    return " ".join(f"{value * UNITS:.0f}" for value in ((low[0] + high[0] - side) / 2, low[1], side, side))


def back_to_front(points: Floats) -> list[int]:
    """The higher hand is drawn last: it mostly acts on the other."""
    height = np.nan_to_num(hands_of(points)[:, :, MIDDLE_KNUCKLE, 1], nan=2).mean(0)
    return [LEFT, RIGHT] if height[LEFT] >= height[RIGHT] else [RIGHT, LEFT]


def side_tracks(points: Floats, side: int) -> dict[str, object]:
    hand = hands_of(points)[:, side]
    seen = ~np.isnan(hand[:, WRIST, 0])
    arm = arm_points(points, side, seen)
    if not seen.any():
        return {"arm": path(arm)}
    # An unseen hand keeps its last shape and fades, on the end of its resting arm.
    nearest = np.flatnonzero(seen)[np.abs(np.arange(len(seen))[:, None] - np.flatnonzero(seen)).argmin(1)]
    hand = hand[nearest]
    hand[..., :2] += (arm[:, 2] - hand[:, WRIST, :2])[:, None]
    depth = hand[..., 2]
    fingers_behind = depth[:, FINGERTIPS[1:]].mean(1) > depth[:, PALM_OUTLINE[2:]].mean(1) + 0.01
    order = sorted(FINGERS, key=lambda colour: -depth[:, FINGERS[colour]].mean())
    return {
        "arm": path(arm),
        "seen": Track([str(int(flag)) for flag in seen]),
        "palm": path(hand[:, PALM_OUTLINE, :2], closed=True),
        "palm_in_front": Track([".8" if flag else "0" for flag in fingers_behind]),
        "fingers": [(colour, path(hand[:, FINGERS[colour], :2])) for colour in order],
    }


def arm_points(points: Floats, side: int, seen: np.ndarray) -> Floats:
    """Shoulder, elbow and wrist: (frames, 3, 2)."""
    out = OUTWARDS[side]
    wrist = np.where(seen[:, None], hands_of(points)[:, side, WRIST, :2], (out * 0.55, 1.55))
    guessed = np.stack([out * 0.55 + 0.2 * wrist[:, 0], np.clip(wrist[:, 1] + 0.65, 0.1, 0.85)], 1)
    elbow = points[:, ELBOWS][:, side, :2].clip((-1.3, -0.8), (1.3, 0.95))
    elbow = np.where(seen[:, None] & ~np.isnan(elbow), elbow, guessed)
    return np.stack([np.broadcast_to((out * 0.46, 0.07), wrist.shape), elbow, wrist], 1).astype(np.float32)


def path(lines: Floats, *, closed: bool = False) -> Track:
    rows = (lines * UNITS).round().astype(int).reshape(len(lines), -1).tolist()
    ending = "Z" if closed else ""
    return Track(["M" + " ".join(map(str, row)) + ending for row in rows])
