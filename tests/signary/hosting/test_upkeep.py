import io
import os
import time
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from dictionary.models import Job, Upload, Video
from dictionary.videos.storage import excerpt_folder
from signary.hosting.upkeep import start_upkeep
from tests.support.driving import previewed, run_jobs, upload
from tests.support.videos import frames_of


@pytest.fixture(autouse=True)
def _own_media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"


def aged(name, days):
    then = time.time() - days * 24 * 3600
    os.utime(default_storage.path(name), (then, then))
    return name


def stray(name, days):
    return aged(default_storage.save(name, ContentFile(b"x")), days)


def test_worker_sweeps_what_nothing_refers_to(filmed):
    MigrationRecorder.Migration.objects.update(applied=timezone.now() - timedelta(days=10))
    kept = [
        aged(filmed.video.web.name, 2),
        stray("videos/aa/young.mp4", 0),
        stray("videos/aa/older-than-the-database.mp4", 20),
        stray(f"{excerpt_folder(filmed.video.web.name)}/cut.mp4", 2),
        stray("hosts-own/notes.txt", 2),
    ]
    swept = [
        stray("videos/aa/lost.mp4", 2),
        stray("uploads/bb/lost.zip", 2),
        stray("encoders/lost.onnx", 2),
        stray("excerpts/lost/cut.mp4", 2),
    ]
    start_upkeep()
    run_jobs()
    assert [name for name in kept + swept if default_storage.exists(name)] == kept


def test_command_sweeps_older_files_too(demo):
    name = stray("videos/aa/lost.mp4", 20)
    call_command("sweep_media", "--preview", stdout=io.StringIO())
    assert default_storage.exists(name)
    call_command("sweep_media", stdout=io.StringIO())
    assert not default_storage.exists(name)


@pytest.mark.parametrize("state", ["preview", "failed"])
def test_files_of_a_forgotten_import_go_after_a_week(editor, state):
    for name in ("old.csv", "new.csv"):
        previewed(editor, "lexicon", upload(name, "gloss\nA\n"))
    Job.objects.update(state=state)
    Job.objects.filter(title="old.csv").update(created=timezone.now() - timedelta(days=8))
    start_upkeep()
    run_jobs()
    assert [each.name for each in Upload.objects.all()] == ["new.csv"]


def test_trimmed_video_of_an_earlier_release_is_converted_again(demo, shared_data):
    content = (shared_data / "videos" / "mangled" / "trimmed.mov").read_bytes()
    files = {name: ContentFile(content, "a.mp4") for name in ("original", "web", "poster")}
    demo.videos.create(digest="a", milliseconds=1037, width=320, height=180, unchecked=True, **files)
    start_upkeep()
    run_jobs()
    video = Video.objects.get(unchecked=False)
    assert len(frames_of(video.web.path, ignore_editlist="1")) == 31
