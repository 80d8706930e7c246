"""What this app's jobs do."""

from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from .formats.files import FileError
from .jobs.report import Report
from .jobs.runner import does
from .models import Duplicate, Job
from .references.duplicates import find_duplicates
from .references.folders import import_signs, unpack_signs
from .references.tracking import track_waiting


@does(Job.Kind.SIGNS)
def import_uploaded_signs(job: Job, folder: Path, report: Report) -> None:
    uploads = sorted(folder.iterdir())
    if any(path.suffix.lower() == ".zip" for path in uploads):
        if len(uploads) > 1:
            raise FileError(_("Upload one zip, or files that are not zips."))
        folder = unpack_signs(uploads[0], folder / "unpacked", job.dictionary)
    import_signs(folder, job.dictionary, report, job.editor, **job.options)


@does(Job.Kind.TRACKING)
def track_on_the_server(job: Job, folder: Path, report: Report) -> None:
    track_waiting(job.dictionary, report)
    find_duplicates(job.dictionary)


@does(Job.Kind.DUPLICATES)
def look_for_duplicates(job: Job, folder: Path, report: Report) -> None:
    find_duplicates(job.dictionary)
    report.count(
        gettext_noop("likely duplicates"),
        Duplicate.objects.unsettled().filter(sign__dictionary=job.dictionary).count(),
    )
