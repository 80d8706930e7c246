"""A learner's mistakes, made by changing one parameter of a real clip."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from recognition.cleaning import clean
from recognition.clip import Clip
from recognition.landmarks import BONE_STARTS, CLIP_HANDS, POSE_WRISTS, Floats
from recognition.motion import unit
from recognition.trimming import sign_span
from recognition.webcam import shoulders


def altered(clip: Clip, parameter: str, rng: Generator) -> Clip:
    """Done on the raw points, and in other ways than `compare` takes a hand apart."""
    points, size = clip.points.copy(), np.array([clip.width, clip.height, clip.width], np.float32)
    hands = points[:, CLIP_HANDS].reshape(len(points), 2, 21, 3) * size
    width, motion = shoulders(clip)[1][0] * clip.width, clean(clip)
    span = sign_span(motion)
    during = (clip.seconds >= span.start / motion.fps) & (clip.seconds < span.stop / motion.fps)
    # Only hands that take part: one at rest stays as it is.
    heights = np.fmin.reduce(hands[during][:, :, 9, 1], 0)
    choice, sign, before = rng.integers(3), rng.choice([-1, 1]), hands[:, :, 0].copy()
    for side in np.flatnonzero(heights < np.nanmin(heights) + 0.9 * width):
        hand, middle = hands[:, side], np.nanmedian(hands[during, side, 9], 0)
        if parameter == "handshape":
            refold(hand, during, left=side == 0)
        elif parameter == "place":
            is_high = middle[1] < shoulders(clip)[0][1] * clip.height + 0.15 * width
            hand += (
                np.array([(-0.6 if side else 0.6, 0, 0), *[(0, 0.6 if is_high else -0.6, 0)] * 2][choice])
                * width
            )
        elif parameter == "orientation":
            turn = Rotation.from_euler(
                "zyx"[choice], sign * 90 * (-1 if side and choice < 2 else 1), degrees=True
            ).as_matrix()
            hand[:] = (hand - hand[:, 9:10]) @ turn.T + hand[:, 9:10]
            hand[..., 2] -= hand[:, :1, 2]
        else:
            phase = np.cumsum(during)[:, None] / during.sum() * 4 * np.pi
            paths = [
                (np.sin(phase), 0 * phase),
                (np.sin(phase), np.cos(phase)),
                (np.sin(phase / 4 - np.pi / 2), 0 * phase),
            ]
            wanted = middle[:2] + 0.3 * width * np.hstack(paths[choice]) * (1 if side else -1, 1)
            hand[during, :, :2] += (wanted - hand[:, 9, :2])[during, None]
    points[:, CLIP_HANDS] = (hands / size).reshape(len(points), 42, 3)
    points[:, POSE_WRISTS, :2] += np.nan_to_num((hands[:, :, 0] - before) / size)[..., :2]
    return replace(clip, points=points)


def refold(hand: Floats, during: np.ndarray, *, left: bool) -> None:
    """Each finger that is mostly straight is curled, and each that is curled is straightened."""
    along = unit(hand[:, 9] - hand[:, 0])
    inward = unit(np.cross(hand[:, 5] - hand[:, 17], along)) * (-1 if left else 1)
    lengths = np.linalg.norm(hand[:, 1:] - hand[:, BONE_STARTS], axis=-1)
    for knuckle in (5, 9, 13, 17):
        is_straight = (
            np.nanmedian((unit(hand[:, knuckle + 3] - hand[:, knuckle]) * along).sum(-1)[during]) > 0.4
        )
        for joint, bend in enumerate(np.radians([70, 165, 220]) * is_straight, knuckle):
            hand[:, joint + 1] = hand[:, joint] + lengths[:, joint, None] * (
                np.cos(bend) * along + np.sin(bend) * inward
            )
