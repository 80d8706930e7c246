import shutil
import subprocess

import av
import numpy as np
import pytest

from dictionary.formats.files import FileError
from dictionary.videos.tone_mapping import HLG, PQ, tone_mapped
from dictionary.videos.transcoding import convert
from tests.support.driving import written
from tests.support.videos import counting_video, first_picture, frames_of, made_video, seconds_shown


def test_wide_pixels_and_old_codecs_become_plain_h264(tmp_path):
    converted = convert(made_video(tmp_path / "a.avi", codec="mpeg4", pixel=2), tmp_path, 30)
    with av.open(converted.web) as container:
        [stream] = container.streams
        assert (stream.codec_context.name, stream.width, stream.height, stream.sample_aspect_ratio or 1) == (
            "h264",
            192,
            64,
            1,
        )
    assert first_picture(converted.poster).shape == (64, 192)
    assert abs(converted.milliseconds - 1000) <= 100


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_phone_video_is_turned_as_ffmpeg_shows_it(tmp_path, degrees):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg on the PATH")
    ffmpeg, turned, shown = ["ffmpeg", "-v", "error", "-i"], tmp_path / "turned.mp4", tmp_path / "shown.png"
    plain = made_video(tmp_path / "a.mp4")
    # The track's display matrix, which recent FFmpeg sets with another option than older ones.
    cos, sin = (round(f(np.radians(degrees))) << 16 for f in (np.cos, np.sin))
    content = bytearray(plain.read_bytes())
    start = content.index(b"tkhd") + 44
    content[start : start + 20] = np.array([cos, sin, 0, -sin, cos], ">i4").tobytes()
    subprocess.run([*ffmpeg, written(turned, bytes(content)), "-frames:v", "1", shown], check=True)
    ours = first_picture(convert(turned, tmp_path, 30).web) > 128
    assert np.array_equal(ours, first_picture(shown) > 128) and not ours[0, 0]


def test_playlist_and_long_video_are_refused(tmp_path):
    made_video(tmp_path / "real.mp4", seconds=4)
    with pytest.raises(FileError, match="not a video"):
        convert(written(tmp_path / "list.mp4", "ffconcat version 1.0\nfile real.mp4\n"), tmp_path, 30)
    with pytest.raises(FileError, match="longer than 2 seconds"):
        convert(tmp_path / "real.mp4", tmp_path, 2)


@pytest.fixture
def mangled(shared_data):
    return shared_data / "videos" / "mangled"


@pytest.fixture
def ffmpeg():
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg on the PATH")
    return lambda *arguments: subprocess.run(["ffmpeg", "-v", "error", *arguments], check=True)


def saturation_of_face(frame):
    face = frame.to_ndarray(format="rgb24")[35:55, 152:168].astype(float)
    return np.mean(1 - face.min(-1) / face.max(-1))


def test_hdr_video_keeps_its_colours(mangled, tmp_path):
    ours = frames_of(convert(mangled / "hlg.mov", tmp_path, 30).web)[0]
    same_scene = frames_of(mangled / "h264.avi")[0]
    assert saturation_of_face(ours) == pytest.approx(saturation_of_face(same_scene), rel=0.2)
    assert saturation_of_face(frames_of(mangled / "hlg.mov")[0]) < 0.6 * saturation_of_face(same_scene)
    assert ours.color_trc not in (HLG, PQ)


@pytest.mark.parametrize(("transfer", "white"), [(HLG, 0.75), (PQ, 0.58)])
def test_both_kinds_of_hdr_show_reference_white_alike(transfer, white):
    greys = tone_mapped(np.repeat([[0.0], [white], [1.0]], 3, axis=1), transfer)
    assert greys == pytest.approx(np.repeat([[0], [0.68], [1]], 3, axis=1), abs=0.01)


def test_avi_with_b_frames_keeps_every_frame_evenly_timed(mangled, tmp_path):
    times = [frame.time for frame in frames_of(convert(mangled / "h264.avi", tmp_path, 30).web)]
    assert times == pytest.approx(np.arange(91) * 1.001 / 30, abs=0.001)


def test_footage_that_a_trim_hides_is_not_in_the_file(mangled, tmp_path):
    web = convert(mangled / "trimmed.mov", tmp_path, 30).web
    assert len(frames_of(mangled / "trimmed.mov", ignore_editlist="1")) == 91
    assert len(frames_of(web, ignore_editlist="1")) == 31


@pytest.mark.parametrize("suffix", ["mts", "mp4"])
def test_video_that_changes_size_gets_bars(ffmpeg, tmp_path, suffix):
    parts = [made_video(tmp_path / f"{size[0]}.ts", size=size, shade=120) for size in ((128, 64), (64, 64))]
    joined = written(tmp_path / "joined.ts", b"".join(part.read_bytes() for part in parts))
    ffmpeg("-i", joined, "-c", "copy", source := tmp_path / f"a.{suffix}")
    last = frames_of(convert(source, tmp_path, 30).web)[-1].to_ndarray(format="gray")
    assert last.shape == (64, 128)
    assert [(last[40] > 60).sum(), (last[5] > 200).sum()] == [64, 20]


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "mts"])
def test_picture_that_starts_after_its_sound_stays_on_the_files_clock(ffmpeg, tmp_path, suffix):
    picture = counting_video(tmp_path / "picture.mp4", seconds=3)
    sound = ["-f", "lavfi", "-i", "sine=duration=4"]
    ffmpeg(*sound, "-itsoffset", "1", "-i", picture, "-c:v", "copy", late := tmp_path / f"late.{suffix}")
    frames = frames_of(convert(late, tmp_path, 30).web)
    assert (frames[0].time, frames[10].time) == pytest.approx((0, 2), abs=0.05)


def test_span_holds_its_own_frames_alone(tmp_path):
    web = convert(counting_video(tmp_path / "a.mp4", seconds=6), tmp_path, 30, (2000, 4000)).web
    assert seconds_shown(web.read_bytes()) == {2, 3}
