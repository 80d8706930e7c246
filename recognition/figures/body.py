"""Any signer's motion on the one body that figures are drawn with."""

import numpy as np

from ..landmarks import EYES, MIDDLE_KNUCKLE, MOUTH, SHOULDERS, STANDARD_FACE, WRIST, WRISTS, Floats
from ..motion import Motion, bones_of, hands_of, length, resampled
from ..trimming import WAIST, sign_span

BONE_LENGTH = 0.125  # a hand's mean, in shoulder widths
FIGURE_FPS = 15
MAX_FIGURE_FRAMES = 60


def figure_of(motion: Motion) -> Motion:
    """The sign alone, as it is shown."""
    points = motion.points[sign_span(motion)]
    seconds = max(len(points) - 1, 1) / motion.fps
    count = int(np.clip(round(seconds * FIGURE_FPS) + 1, 8, MAX_FIGURE_FRAMES))
    frames = resampled(points, count)
    return Motion((count - 1) / seconds, on_standard_body(frames))


def on_standard_body(frames: Floats) -> Floats:
    """A hand at the signer's chin comes to the figure's chin, and both have hands of one size."""
    points = frames.copy()
    hands = hands_of(points)
    height = hands[..., MIDDLE_KNUCKLE, 1]
    hands[height > max(WAIST, float(np.nanmin(height)) + 0.3)] = np.nan

    face = (np.add(STANDARD_FACE[EYES], STANDARD_FACE[MOUTH]) - points[:, EYES] - points[:, MOUTH]) / 2
    share = np.clip(0.3 - hands[..., MIDDLE_KNUCKLE, 1], 0, 0.5) / 0.5  # 1 at the face, 0 at the chest
    bones = np.nanmedian(length(bones_of(hands)).mean(-1))
    scale = np.clip(BONE_LENGTH / max(bones, 1e-3), 0.6, 1.5)
    # About the knuckles, where the hand's fingertips and wrist move least.
    centres = hands[..., MIDDLE_KNUCKLE, None, :]
    hands[:] = centres + (hands - centres) * scale + (face[:, None] * share[..., None])[:, :, None]

    points[:, WRISTS] = hands[:, :, WRIST]
    points[:, SHOULDERS] = [(0.5, 0, 0), (-0.5, 0, 0)]
    for point, place in STANDARD_FACE.items():
        points[:, point] = place
    return points
