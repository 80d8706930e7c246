"""Running an editor's job in the background. Every job can be run again, and then goes on where it was."""

import logging
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError, transaction
from django.db.models import TextChoices
from django.utils import translation
from django.utils.translation import gettext as _
from django_tasks import task

from ..formats.files import FileError
from ..models import Job, Upload
from ..models.jobs import JobQuerySet
from ..videos.storage import local_copy, store
from .report import JobReport

Handler = Callable[[Job, Path, JobReport], None]  # the path is a folder that holds the job's uploads
HANDLERS: dict[str, tuple[TextChoices, Handler]] = {}
REPORT_SECONDS = 1
PREVIEW_QUEUE = "previews"  # it has its own worker, so that an editor does not wait for a long import
logger = logging.getLogger(__name__)


class WaitsForEditor(Exception):
    """A handler raises it to show the editor a preview."""


def job_handler(kind: TextChoices) -> Callable[[Handler], Handler]:
    """Registers the function that does this kind of job."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind.value] = (kind, handler)
        return handler

    return register


def create_job(files: Iterable[UploadedFile] = (), **fields: Any) -> Job:
    uploads = [Upload(name=str(file.name)) for file in files]
    # Stored first: a transaction must not wait for a long copy.
    store(zip((upload.file for upload in uploads), files, strict=True))
    with transaction.atomic():
        job = Job.objects.create(title=", ".join(map(str, uploads)), **fields)
        job.uploads.add(*uploads, bulk=False)
    return job


@transaction.atomic
def enqueue_job(job: Job, *, is_preview: bool = False) -> None:
    job.state = Job.State.WAITING
    job.report = {}
    job.confirmed = not is_preview
    job.language = translation.get_language() or ""
    queued = run_job.using(queue_name=PREVIEW_QUEUE) if is_preview else run_job
    job.task_id = queued.enqueue(job.pk).id
    job.save()


def fetch_uploads(uploads: Iterable[Upload], folder: Path) -> list[Path]:
    paths = []
    for upload in uploads:
        try:
            if (folder / upload.name).exists():
                raise FileError(_("Two files are named %s.") % upload.name)
        except OSError as error:
            raise FileError(f"{upload.name}: {error.strerror}") from None
        paths.append(local_copy(upload.file, folder / upload.name))
    return paths


def running(job: Job) -> JobQuerySet:
    """Its row, unless it has been stopped from outside, as by a withdrawal."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING)


@transaction.atomic
def finish(job: Job, report: JobReport, state: Job.State = Job.State.DONE) -> None:
    if running(job).update(state=state, report=report.as_stored()) and state == Job.State.DONE:
        job.uploads.all().delete()


def progress_saver(job: Job) -> Callable[[JobReport], None]:
    reported = 0.0

    def save_progress(report: JobReport) -> None:
        nonlocal reported
        if time.monotonic() > reported + REPORT_SECONDS:
            running(job).update(report=report.as_stored())
            reported = time.monotonic()

    return save_progress


@task()
def run_job(pk: int) -> None:
    row = Job.objects.filter(pk=pk)
    if not row.filter(state__in=[Job.State.WAITING, Job.State.RUNNING]).update(state=Job.State.RUNNING):
        return
    job = row.get()
    kind, handler = HANDLERS[job.kind]
    report = JobReport(on_progress=progress_saver(job))
    with translation.override(job.language or None):
        try:
            with tempfile.TemporaryDirectory() as folder:
                fetch_uploads(job.uploads.all(), Path(folder))
                handler(job, Path(folder), report)
        except WaitsForEditor:
            finish(job, report, Job.State.PREVIEW)
        except DatabaseError:
            raise  # the worker tries it again
        except Exception as error:
            if not isinstance(error, FileError):
                logger.exception("Job %d stopped", pk)
            report.refuse(kind.label, getattr(error, "strerror", None) or error)
            finish(job, report, Job.State.FAILED)
        else:
            finish(job, report)
