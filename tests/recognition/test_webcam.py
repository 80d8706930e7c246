import numpy as np
import pytest

from recognition import webcam
from recognition.cleaning import clean
from recognition.landmarks import CLIP_PARTS, POSE_SHOULDERS
from tests.support.clips import made_clip

LEFT_HAND = CLIP_PARTS["left_hand"]
RIGHT_HAND = CLIP_PARTS["right_hand"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def is_seen(clip, hand):
    return ~np.isnan(clip.points[:, hand.start, 0])


def test_held_pose_is_one_of_the_clips_own_for_a_second(rng):
    clip = made_clip()
    held = webcam.held_still(clip, rng)
    hand = held.points[:, RIGHT_HAND]
    assert held.seconds[-1] == pytest.approx(1)
    assert hand.std(0).max() < 0.003
    assert np.nanmin(np.abs(clip.points[:, RIGHT_HAND] - hand.mean(0)).reshape(-1, 63).mean(1)) < 0.001


def test_held_pose_borrows_the_shoulders_that_its_frame_lost(rng):
    clip = made_clip()
    clip.points[1:, CLIP_PARTS["pose"]] = np.nan
    held = webcam.held_still(clip, rng)
    shoulders = held.points[:, POSE_SHOULDERS].mean(0)
    np.testing.assert_allclose(shoulders, clip.points[0, POSE_SHOULDERS], atol=0.002)


def test_left_handed_signer_uses_the_other_hand_in_mirror_image(rng):
    clip = made_clip()
    mirrored = webcam.left_handed(clip, rng)
    assert not is_seen(mirrored, RIGHT_HAND).any()
    np.testing.assert_allclose(mirrored.points[:, LEFT_HAND, 0], 1 - clip.points[:, RIGHT_HAND, 0])


def test_slow_camera_keeps_about_its_rate_of_frames(rng):
    slow = webcam.low_frame_rate(made_clip(rest=5), rng, fps=5)
    assert len(slow.points) / slow.seconds[-1] == pytest.approx(5, rel=0.15)
    assert (np.diff(slow.seconds) > 0).all()


def test_another_camera_sees_the_same_motion(rng):
    clip = made_clip()
    reframed = webcam.reframed(clip, rng, size=(480, 854), shoulder_pixels=150, degrees=10)
    assert not np.allclose(reframed.points, clip.points, atol=0.01, equal_nan=True)
    np.testing.assert_allclose(clean(reframed).points, clean(clip).points, atol=0.01)


def test_hand_that_leaves_the_picture_is_lost(rng):
    assert not is_seen(webcam.reframed(made_clip(), rng, middle=(0.5, 1.5)), RIGHT_HAND).any()


def test_hand_is_lost_in_about_the_asked_share_of_frames(rng):
    clip = made_clip(fps=400, rest=0)
    assert is_seen(webcam.losing_hands(clip, rng, share=0.3), RIGHT_HAND).mean() == pytest.approx(
        0.7, abs=0.07
    )


def test_phone_is_held_by_the_hand_that_moves_less(rng):
    clip = made_clip(rest=0)
    clip.points[:, LEFT_HAND] = clip.points[0, RIGHT_HAND]
    one_handed = webcam.one_handed(clip, rng)
    assert is_seen(one_handed, RIGHT_HAND).all()
    assert not is_seen(one_handed, LEFT_HAND).any()
