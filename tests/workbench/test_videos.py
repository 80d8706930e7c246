from django.core.files.storage import default_storage

from dictionary.models import Job, Reference, Video
from recognition.clip import write_clip
from tests.support.clips import found_glosses, made_clip, search
from tests.support.driving import BENCH, command, imported, run_jobs, upload, zipped
from tests.support.videos import made_video


def test_withdrawn_signer_is_deleted_and_does_not_come_back(
    client, editor, filmed, tmp_path, django_capture_on_commit_callbacks
):
    stored = filmed.video.original.name
    with django_capture_on_commit_callbacks(execute=True):
        editor.post(f"{BENCH}signers/", {"signer": "Zoé"})
    assert not default_storage.exists(stored) and not Video.objects.exists()
    assert "ZEBRA" not in found_glosses(search(client, made_clip("ZEBRA")))
    assert "Its signer has withdrawn" in command("import_signs", tmp_path / "filmed")


def test_uploaded_video_is_found_once_the_browser_has_tracked_it(client, editor, demo, tmp_path):
    cat = demo.signs.get(gloss="CAT")
    video = upload("a.avi", made_video(tmp_path / "a.avi", codec="mpeg4").read_bytes())
    [waiting] = editor.post(f"{BENCH}signs/{cat.pk}/video/", {"video": video}).json()["track"]
    assert editor.post(waiting["landmarks"], write_clip(made_clip("ZEBRA")), "application/json").json() == {
        "found": True
    }
    assert found_glosses(search(client, made_clip("ZEBRA", 1)))[0] == "CAT"
    assert (
        "not a video"
        in editor.post(f"{BENCH}signs/{cat.pk}/video/", {"video": upload("a.mp4", "<html>")}).json()["detail"]
    )


def test_zip_imports_in_the_background_and_says_how_to_track(editor, demo, tmp_path):
    video = made_video(tmp_path / "a.mp4").read_bytes()
    credits = "Credits\nFile;License\nnuit/1.MP4;CC0\n"
    members = {
        "signs/ÉTÉ.mp4": video,
        "signs/NUIT/1.mp4": video,
        "signs/Credits.csv": credits,
        "__MACOSX/._x": "",
    }
    page = imported(editor, "videos", upload("a.zip", zipped(members)), licence="CC BY")
    assert "Track videos in this browser" in page.text
    assert dict(Reference.objects.untracked().values_list("sign__gloss", "licence")) == {
        "ÉTÉ": "CC BY",
        "NUIT": "CC0",
    }
    assert (Video.objects.count(), Job.objects.get().uploads.count()) == (1, 0)


def test_zip_that_leads_out_of_its_folder_is_refused(editor, tmp_path):
    url = editor.post(f"{BENCH}videos/", {"uploads": [upload("a.zip", zipped({"../x.mp4": "x"}))]}).url
    run_jobs()
    assert "leads out of it" in editor.get(url).text
