import shutil
import subprocess

import av
import numpy as np
import pytest

from dictionary.formats.files import FileError
from dictionary.videos.transcoding import convert
from tests.support.clips import found_glosses, search, write_folder
from tests.support.driving import SIGNS, act, command, upload, written
from tests.support.videos import first_picture, made_video

pytestmark = pytest.mark.django_db


def body(response):
    return b"".join(response.streaming_content)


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


def test_awkward_videos_are_imported_or_refused_by_name(shared_data):
    output = command("import_signs", shared_data / "videos" / "awkward", refused=True)
    assert "Refused 'web-page.mp4': It is not a video" in output and "2 new references" in output


def test_pose_files_of_both_trackers_are_searchable(client, files, tmp_path):
    from recognition.formats.pose import read_pose

    names = ["holistic", "openpose"]
    write_folder(
        tmp_path,
        {f"{name}.pose": (files / f"{name}.pose").read_bytes() for name in names} | {"cut.pose": b"abc"},
    )
    assert "'cut.pose': It is not a .pose file" in command("import_signs", tmp_path, refused=True)
    assert [found_glosses(search(client, read_pose(files / f"{name}.pose")))[0] for name in names] == names


def test_video_is_shown_with_its_credit_and_seeks(client, filmed):
    for page in (filmed.sign.get_absolute_url(), "/d/demo/words/?q=zebra"):
        assert (
            filmed.video_url in (text := client.get(page).text)
            and "Deaf Club · CC BY 4.0" in text
            and "Zoé" not in text
        )
    whole = body(client.get(filmed.video_url))
    for wanted, part in {
        "10-19": whole[10:20],
        "100-": whole[100:],
        "-5": whole[-5:],
        "0-99999999": whole,
    }.items():
        response = client.get(filmed.video_url, headers={"Range": f"bytes={wanted}"})
        assert (response.status_code, body(response)) == (206, part)
    assert client.get(filmed.video_url, headers={"Range": "bytes=99999999-"}).status_code == 416


def test_originals_and_drafts_are_for_editors_alone(client, editor, filmed, tmp_path):
    original = f"/references/{filmed.pk}/original"
    assert client.get(original).status_code == 404
    assert body(editor.get(original)) == (tmp_path / "filmed" / "ZEBRA.mp4").read_bytes()
    act(editor, SIGNS, "unpublish", [filmed.sign])
    for url in (filmed.video_url, filmed.poster_url):
        assert (client.get(url).status_code, editor.head(url).status_code) == (404, 200)


def test_visitor_cannot_send_a_large_upload(client):
    assert client.post("/admin/login/", {"file": upload("a", "x" * 41_000_000)}).status_code == 413
