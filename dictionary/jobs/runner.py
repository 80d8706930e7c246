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
from django.utils.translation import gettext as _
from django_tasks import task

from ..formats.files import FileError
from ..models import Job, Upload
from ..videos.storage import local_copy, store
from .report import JobReport

Handler = Callable[[Job, Path, JobReport], None]  # the path is a folder that holds the job's uploads
HANDLERS: dict[str, tuple[TextChoices, Handler]] = {}
REPORT_SECONDS = 1
logger = logging.getLogger(__name__)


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
        job = Job.objects.create(**fields)
        job.uploads.add(*uploads, bulk=False)
    return job


@transaction.atomic
def enqueue_job(job: Job) -> None:
    job.state = Job.State.WAITING
    job.report = {}
    job.task_id = run_job.enqueue(job.pk).id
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


def finish(job: Job, report: JobReport, state: Job.State = Job.State.DONE) -> None:
    with transaction.atomic():
        Job.objects.filter(pk=job.pk).update(state=state, report=report.as_stored())
        if state == Job.State.DONE:
            job.uploads.all().delete()


@task()
def run_job(pk: int) -> None:
    row = Job.objects.filter(pk=pk)
    if not row.exclude(state=Job.State.DONE).update(state=Job.State.RUNNING):
        return
    job = row.get()
    kind, handler = HANDLERS[job.kind]
    reported = 0.0

    def show_progress(report: JobReport) -> None:
        nonlocal reported
        if time.monotonic() > reported + REPORT_SECONDS:
            row.update(report=report.as_stored())
            reported = time.monotonic()

    report = JobReport(on_progress=show_progress)
    try:
        with tempfile.TemporaryDirectory() as folder:
            fetch_uploads(job.uploads.all(), Path(folder))
            handler(job, Path(folder), report)
    except DatabaseError:
        raise  # the worker tries it again
    except Exception as error:
        if not isinstance(error, FileError):
            logger.exception("Job %d stopped", pk)
        report.refuse(kind.label, getattr(error, "strerror", None) or error)
        finish(job, report, Job.State.FAILED)
    else:
        finish(job, report)
