"""Clips from the `.pose` files of the pose-format library."""

from pathlib import Path

import numpy as np
from pose_format import Pose

from ..clip import Clip, ClipError, clip_from_array, malformed
from ..landmarks import CLIP_PARTS, CLIP_POINTS, HAND_POINTS

MAX_BYTES = 100_000_000  # they often hold the whole face mesh
# The body points that cleaning reads. Files name them, since many keep only some.
BODY = {
    "LEFT_EYE": 2,
    "RIGHT_EYE": 5,
    "MOUTH_LEFT": 9,
    "MOUTH_RIGHT": 10,
    "LEFT_SHOULDER": 11,
    "RIGHT_SHOULDER": 12,
    "LEFT_ELBOW": 13,
    "RIGHT_ELBOW": 14,
    "LEFT_WRIST": 15,
    "RIGHT_WRIST": 16,
}
BODY |= {
    name[0] + name.partition("_")[2].title(): point for name, point in BODY.items() if "MOUTH" not in name
}
# MediaPipe's names, then OpenPose's. Both order a hand's points alike.
BODIES = ("POSE_LANDMARKS", "pose_keypoints_2d")
HANDS = {
    "LEFT_HAND_LANDMARKS": "left_hand",
    "RIGHT_HAND_LANDMARKS": "right_hand",
    "hand_left_keypoints_2d": "left_hand",
    "hand_right_keypoints_2d": "right_hand",
}
PIXEL_DEPTH = 2  # a hand this deep is measured in pixels, as pose-format once wrote it


@np.errstate(all="ignore")  # a damaged file holds any bits, and its points are checked at the end
def read_pose(path: Path) -> Clip:
    if path.stat().st_size > MAX_BYTES:
        raise ClipError("too_large", f"The file is larger than {MAX_BYTES // 1_000_000} MB.")
    try:
        pose = Pose.read(path.read_bytes())
        first_person = np.where(
            pose.body.confidence[:, 0, :, None] > 0, pose.body.data.data[:, 0, :, :3], np.nan
        )
    except Exception:  # the library has no error class of its own
        raise malformed("It is not a .pose file that can be read.") from None
    width, height = pose.header.dimensions.width, pose.header.dimensions.height
    points = np.full((len(first_person), CLIP_POINTS, 3), np.nan, np.float32)
    start = 0
    axes = first_person.shape[-1]
    for component in pose.header.components:
        part = first_person[:, start : start + len(component.points)]
        start += len(component.points)
        if component.name in BODIES:
            for place, name in enumerate(component.points):
                if name in BODY:
                    points[:, BODY[name], :2] = part[:, place, :2]
        elif component.name in HANDS and len(component.points) == HAND_POINTS:
            hand = points[:, CLIP_PARTS[HANDS[component.name]]]
            hand[..., :axes] = part
            hand[..., 2] -= hand[:, :1, 2]
            if np.fmax.reduce(np.abs(hand[..., 2]), axis=None, initial=0) > PIXEL_DEPTH:
                hand[..., 2] /= max(width, 1)
    if not {component.name for component in pose.header.components} & set(BODIES):
        raise malformed("It has no MediaPipe or OpenPose body.")
    points[..., :2] /= (max(width, 1), max(height, 1))
    return clip_from_array(width, height, pose.body.fps, points)
