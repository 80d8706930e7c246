import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognition import storage
from recognition.cleaning import clean
from recognition.clip import MAX_BYTES, MAX_FRAMES, ClipError, parse_clip, read_clip, write_clip
from recognition.encoder import shipped_encoder
from recognition.trimming import trace
from tests.support.clips import as_json, made_clip


def parsed(document):
    return parse_clip(json.dumps(document).encode())


def with_frame(**changes):
    document = as_json(made_clip())
    document["frames"][15].update(changes)
    return document


def test_written_clip_reads_back():
    clip = made_clip()
    again = parse_clip(write_clip(clip))
    np.testing.assert_allclose(again.points, clip.points, atol=1e-5)
    np.testing.assert_allclose(again.seconds, clip.seconds, atol=1e-5)


def test_stored_clip_is_exact():
    clip = made_clip()
    again = storage.clip_from_bytes(memoryview(storage.clip_to_bytes(clip)))
    np.testing.assert_array_equal(again.points, clip.points)
    assert (again.width, again.height, again.seconds.tolist()) == (640, 480, clip.seconds.tolist())


def test_points_may_be_flat_or_missing_and_the_pose_whole():
    points = parsed(with_frame(pose=[[0.5, 1.5], None, *[[1, 0, 0]] * 31])).points[15]
    np.testing.assert_array_equal(points[:3], [[0.5, 1.5, np.nan], [np.nan] * 3, [1, 0, 0]])


def test_times_may_count_from_1970():
    document = as_json(made_clip(fps=25))
    for frame in document["frames"]:
        frame["t"] += 1_798_000_000_000
    assert parsed(document).seconds[1] == pytest.approx(0.04)


@pytest.mark.parametrize(
    ("document", "code", "cause"),
    [
        ([], "malformed", "object"),
        ({"width": 0, "height": 1, "frames": []}, "malformed", "width"),
        ({"width": 1, "height": True, "frames": []}, "malformed", "height"),
        ({"width": 1, "height": 1, "frames": []}, "empty", "no frames"),
        ({"width": 1, "height": 1, "frames": [{"t": 0}] * (MAX_FRAMES + 1)}, "too_large", "frames"),
        (with_frame(t=1e300), "too_large", "seconds"),
        (with_frame(t=0), "malformed", "frame 15"),
        (with_frame(t="500"), "malformed", "Frame 15"),
        (with_frame(right_hand=[[0, 0]] * 20), "malformed", "21 points"),
        (with_frame(right_hand=[["0.5", 0]] * 21), "malformed", "numbers"),
        (with_frame(right_hand=[[True, 0]] * 21), "malformed", "numbers"),
        (with_frame(right_hand=[{"x": 0, "y": 0}] * 21), "malformed", "[x, y]"),
        (with_frame(right_hand=[[320, 240]] * 21), "malformed", "pixels"),
    ],
)
def test_bad_clip_is_refused_with_its_cause(document, code, cause):
    with pytest.raises(ClipError) as refusal:
        parsed(document)
    assert refusal.value.code == code
    assert cause in str(refusal.value)


@pytest.mark.parametrize("content", [b"", b"[" * 100_000, b"\xff", b" " * (MAX_BYTES + 1)], ids=len)
def test_bytes_that_are_no_clip_are_refused(content, tmp_path):
    (tmp_path / "clip").write_bytes(content)
    with pytest.raises(ClipError):
        parse_clip(content)
    with pytest.raises(ClipError):
        read_clip(tmp_path / "clip")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_file_saved_on_windows_reads_the_same(encoding, tmp_path):
    document = as_json(made_clip())
    (tmp_path / "clip").write_text(json.dumps(document, indent=1), encoding, newline="\r\n")
    np.testing.assert_array_equal(read_clip(tmp_path / "clip").points, parsed(document).points)


junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=2), st.lists, max_leaves=4
)
point = st.none() | st.lists(st.floats(-2, 2), min_size=2, max_size=3)


@given(st.data())
def test_damaged_clip_is_refused_or_gives_a_unit_vector(data):
    document = as_json(made_clip(fps=4))
    for _change in range(data.draw(st.integers(1, 4))):
        frame = data.draw(st.sampled_from(document["frames"]))
        part = data.draw(st.sampled_from(["t", "pose", "left_hand", "right_hand"]))
        count = 23 if part == "pose" else 21
        frame[part] = data.draw(
            junk
            | point.map(lambda each, count=count: [each] * count)
            | st.lists(point, min_size=count, max_size=count)
        )
    with suppress(ClipError):
        vectors = shipped_encoder().embed(trace(clean(parsed(document)))[None]).vectors
        assert np.linalg.norm(vectors) == pytest.approx(1, abs=1e-3)
