import numpy as np
import pytest

from recognition.evaluation.holdout import query_folds
from recognition.evaluation.report import report_on
from recognition.evaluation.trial import Encoded, run_trial
from recognition.evaluation.trust import calibration_error


def encoded(glosses, axes, usable=None):
    count = len(glosses)
    usable = np.array(usable or [1] * count, bool)
    return Encoded(
        np.array(list(glosses)),
        np.array(["s"] * count),
        np.eye(8, dtype=np.float32)[axes],
        np.zeros(count),
        usable,
    )


def test_tie_counts_against_the_sign_unless_it_is_with_a_synonym():
    references, query = encoded("abc", [0, 0, 1]), encoded("a", [0])
    assert run_trial(references, query).ranks.tolist() == [2]
    assert run_trial(references, query, {"a": {"b"}}).ranks.tolist() == [1]


def test_refused_query_is_a_miss():
    assert run_trial(encoded("ab", [0, 1]), encoded("ab", [0, 1], usable=[1, 0])).top(10) == 50


def test_report_matches_a_worked_example():
    report = report_on([(encoded("ab", [0, 1]), encoded("aaab", [0, 0, 1, 1]))])
    assert (report.top[1], report.mean_reciprocal_rank) == (75, 0.875)
    assert (report.macro_precision, report.macro_recall) == pytest.approx((75, 83.33), abs=0.01)
    assert report.confusions == [("a", "b", 1)]


def test_calibration_error_is_the_gap_within_bins():
    assert calibration_error([0.95, 0.95, 0.25, 0.25], [True, False, False, False]) == pytest.approx(0.35)


def test_known_signers_are_held_out_whole():
    signers = np.array(list("xyzxyz"))
    folds, by_signer = query_folds(list("aaabbb"), signers.tolist())
    assert by_signer
    assert sorted("".join(signers[held]) for held in folds) == ["xx", "yy", "zz"]


def test_one_clip_a_sign_leaves_nothing_to_hold_out():
    assert query_folds(list("abc"), ["x", "y", ""])[0] == []
