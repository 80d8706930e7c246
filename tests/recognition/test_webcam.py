import numpy as np

from recognition import webcam
from recognition.trimming import traced
from tests.support.clips import made_clip


def test_clip_that_loses_its_body_midway_can_still_be_imitated():
    clip = made_clip()
    clip.points[len(clip.points) // 2, :23] = np.nan
    assert traced(webcam.held_still(clip, np.random.default_rng(0))) is not None
