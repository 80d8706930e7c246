import pytest

from tests.support.clips import found_glosses, search, write_folder
from tests.support.driving import SIGNS, act, body, command, upload

pytestmark = pytest.mark.django_db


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
