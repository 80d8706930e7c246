"""Names for the points of a clip (as MediaPipe numbers them) and of a motion (ours)."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]  # float32 throughout
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

# A clip's frame: the upper body, then the signer's left hand, then their right hand.
POSE_POINTS = 23
FULL_POSE_POINTS = 33
HAND_POINTS = 21
CLIP_POINTS = POSE_POINTS + 2 * HAND_POINTS
CLIP_PARTS = {"pose": slice(0, 23), "left_hand": slice(23, 44), "right_hand": slice(44, 65)}
CLIP_HANDS = slice(23, 65)
POSE_EYES = [2, 5]
POSE_MOUTH = [9, 10]
POSE_SHOULDERS = [11, 12]
POSE_ELBOWS = [13, 14]
POSE_WRISTS = [15, 16]
POSE_MIRROR = [0, 4, 5, 6, 1, 2, 3, 8, 7, 10, 9, 12, 11, 14, 13, 16, 15, 18, 17, 20, 19, 22, 21]

# A motion's frame: both hands, then the few body points that signing needs. Pairs are (left, right).
MOTION_POINTS = 50
HANDS = slice(0, 42)
BODY = slice(42, 50)
EYES = 42
MOUTH = 43
SHOULDERS = slice(44, 46)
ELBOWS = slice(46, 48)
WRISTS = slice(48, 50)
ARMS = slice(46, 50)
MOTION_MIRROR = [*range(21, 42), *range(21), EYES, MOUTH, 45, 44, 47, 46, 49, 48]
LEFT = 0
RIGHT = 1
STANDARD_FACE = {EYES: (0, -0.65, 0), MOUTH: (0, -0.44, 0)}

# Within a hand: the wrist, then four points for each finger from the thumb to the little one.
WRIST = 0
THUMB_TIP = 4
INDEX_KNUCKLE = 5
INDEX_TIP = 8
MIDDLE_KNUCKLE = 9
LITTLE_KNUCKLE = 17
FINGERTIPS = [4, 8, 12, 16, 20]
PALM = [0, 5, 9, 13, 17]
BONE_STARTS = [0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19]
