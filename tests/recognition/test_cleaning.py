from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import savgol_filter

from recognition import webcam
from recognition.cleaning import clean, smooth
from recognition.clip import ClipError
from recognition.landmarks import LEFT, RIGHT
from recognition.motion import hands_of
from recognition.trimming import sign_span, trace
from tests.support.clips import made_clip

RNG = np.random.default_rng(0)


@pytest.mark.parametrize(("fps", "window"), [(50, 7), (30, 5), (60, 9)])
def test_smoothing_is_savitzky_golay_over_the_papers_span_of_time(fps, window):
    points = RNG.normal(size=(40, 50, 3)).astype(np.float32)
    np.testing.assert_allclose(
        smooth(points, fps)[4:-4], savgol_filter(points, window, 2, axis=0)[4:-4], atol=1e-5
    )


def test_smoothing_does_not_spread_a_missing_hand():
    points = RNG.normal(size=(40, 50, 3)).astype(np.float32)
    points[10:20, :21] = np.nan
    np.testing.assert_array_equal(np.isnan(smooth(points, 50)), np.isnan(points))


def test_short_gap_is_filled_in_a_straight_line():
    clip = made_clip(fps=15)
    clip.points[9:12, 44:] = clip.points[:, 16] = np.nan
    hand = hands_of(clean(clip).points)[:, RIGHT]
    np.testing.assert_allclose(hand[10], (hand[8] + hand[12]) / 2, atol=1e-4)


@pytest.mark.parametrize("lost", [slice(0, 12), slice(7, 17), slice(12, None)])
def test_lost_hand_follows_its_raised_arm_and_no_further(lost):
    clip = made_clip(fps=15)
    whole = clean(clip).points
    clip.points[lost, 44:] = np.nan
    np.testing.assert_allclose(clean(clip).points, whole, atol=0.03)


def test_hand_that_dropped_is_not_invented():
    clip = made_clip(fps=15)
    clip.points[9:14, 44:] = np.nan
    clip.points[9:14, 16] = clip.points[0, 16]
    assert np.isnan(hands_of(clean(clip).points)[11, RIGHT]).all()


def test_hand_on_the_wrong_arm_is_given_back():
    clip = made_clip()
    whole = clean(clip).points
    clip.points[20, 23:44], clip.points[20, 44:] = clip.points[20, 44:], np.nan
    np.testing.assert_allclose(clean(clip).points, whole, atol=1e-3)


def test_one_hand_reported_as_two_stays_one():
    clip = made_clip()
    clip.points[:, 23:44] = clip.points[:, 44:]
    assert np.isnan(hands_of(clean(clip).points)[:, LEFT]).all()


@given(st.floats(-25, 25), st.floats(60, 150), st.sampled_from([(640, 480), (480, 854), (1920, 1080)]))
def test_motion_does_not_depend_on_the_camera(degrees, shoulder_pixels, size):
    clip = made_clip()
    filmed = webcam.reframed(clip, RNG, size=size, shoulder_pixels=shoulder_pixels, degrees=degrees)
    np.testing.assert_allclose(clean(filmed).points, clean(clip).points, atol=5e-3)


def test_rests_are_trimmed():
    np.testing.assert_allclose(trace(clean(made_clip(rest=3))), trace(clean(made_clip())), atol=0.08)


def test_reach_for_the_mouse_is_not_the_sign():
    motion = clean(webcam.with_mouse_reach(made_clip(rest=1), np.random.default_rng(1)))
    span = sign_span(motion)
    assert (span.stop - span.start) / motion.fps == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("lost", "code"), [(slice(23, 65), "no_hands"), (slice(11, 12), "no_body")])
def test_clip_without_hands_or_shoulders_is_refused(lost, code):
    clip = made_clip()
    clip.points[:, lost] = np.nan
    with pytest.raises(ClipError) as refusal:
        clean(clip)
    assert refusal.value.code == code


def test_single_frame_is_a_held_sign():
    clip = made_clip()
    held = trace(clean(replace(clip, seconds=clip.seconds[:1], points=clip.points[20:21])))
    assert np.isfinite(hands_of(held)[:, RIGHT]).all()
