from dataclasses import replace

import numpy as np
import pytest

from recognition import webcam
from recognition.cleaning import clean
from recognition.figures.averaging import TIGHT, Comparison, signer_trace
from recognition.figures.dtw import aligned
from recognition.landmarks import RIGHT
from recognition.motion import palms_of
from tests.support.clips import made_clip


def compared(*takes):
    return Comparison([signer_trace(signer, clean(clip)) for signer, clip in takes])


def test_alignment_follows_a_warped_copy():
    warp = np.round(31 * np.linspace(0, 1, 32) ** 1.4)
    cost, path = aligned(np.abs(warp[:, None] - np.arange(32)).astype(np.float32))
    assert path.tolist() == warp.tolist()
    assert cost < 0.05


def test_variants_stay_apart_and_a_left_handed_signer_joins_theirs():
    left_handed = webcam.left_handed(made_clip("APPLE", 1), None)
    comparison = compared(("a", made_clip("APPLE")), ("b", made_clip("CAT")), ("c", left_handed))
    assert comparison.variants(TIGHT) == [[0, 2], [1]]


def test_one_signer_never_makes_a_figure():
    assert compared(("a", made_clip()), ("a", made_clip(take=1))).average([0, 1]) is None


def test_figure_lies_halfway_between_two_signers():
    clip = made_clip()
    aside = replace(clip, points=clip.points.copy())
    aside.points[:, 44:, 0] += 0.03
    comparison = compared(("a", clip), ("b", aside))
    first, second = (palms_of(take.points)[:, RIGHT, 0].mean() for take in comparison.takes)
    average = palms_of(comparison.average([0, 1]).points)[:, RIGHT, 0].mean()
    assert (average - first) / (second - first) == pytest.approx(0.5, abs=0.2)
