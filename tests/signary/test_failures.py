"""What can be tried quickly. `benchmarks/failures.py` kills real processes and fills a real disk."""

import resource
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from dictionary.models import Job
from recognition.clip import write_clip
from signary.management.commands.work import MAX_TRIES, SILENCE, look_after_tasks
from tests.support.clips import made_clip
from tests.support.driving import BENCH, entries, previewed, run_jobs, submit, upload


@pytest.fixture
def task(editor):
    submit(
        editor, previewed(editor, "videos", upload("ZEBRA.json", write_clip(made_clip("ZEBRA")))), confirm=""
    )
    return DBTaskResult.objects.get()


def fall_silent(task, worker):
    task.refresh_from_db()
    task.claim(worker)
    Job.objects.update(state=Job.State.RUNNING)
    DBTaskResult.objects.update(started_at=timezone.now() - SILENCE - timedelta(seconds=1))


def test_job_is_taken_from_a_dead_worker_and_not_from_a_live_one(task):
    fall_silent(task, "live")
    look_after_tasks({"live"})
    look_after_tasks({"other"})
    assert not DBTaskResult.objects.ready().exists()
    fall_silent(task, "dead")
    look_after_tasks({"other"})
    run_jobs()
    assert Job.objects.get().state == Job.State.DONE and "ZEBRA" in entries()


def test_job_that_kills_every_worker_stops_and_can_be_started_again(task, editor):
    for _try in range(MAX_TRIES):
        assert DBTaskResult.objects.ready().exists()
        fall_silent(task, "dead")
        look_after_tasks({"other"})
    assert Job.objects.get().state == Job.State.FAILED and not DBTaskResult.objects.exists()
    editor.post(Job.objects.get().get_absolute_url(), {"retry": ""})
    run_jobs()
    assert "ZEBRA" in entries()


def test_upload_that_does_not_fit_leaves_no_pieces(editor, settings, tmp_path):
    settings.MEDIA_ROOT, limits = tmp_path / "media", resource.getrlimit(resource.RLIMIT_FSIZE)
    files = [upload("SMALL.mp4", b"x"), upload("LARGE.mp4", b"x" * 2_000_000)]
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            editor.post(f"{BENCH}videos/", {"uploads": files})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not Job.objects.exists() and not list(settings.MEDIA_ROOT.rglob("*.mp4"))
