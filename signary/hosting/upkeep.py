"""What the job worker does by itself, once a day."""

from datetime import timedelta

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from dictionary.models import Job, Upload, Video
from dictionary.videos.reconverting import check_videos
from dictionary.videos.sweeping import orphans, sweep
from workbench.job_kinds import JobKind

KEEP_UNFINISHED = timedelta(days=7)


def is_queued(path: str) -> bool:
    return DBTaskResult.objects.filter(task_path=path, status=TaskResultStatus.READY).exists()


def start_upkeep() -> None:
    if not is_queued(tidy_up.module_path):
        tidy_up.enqueue()
    if Video.objects.filter(unchecked=True).exists() and not is_queued(check_videos.module_path):
        check_videos.enqueue()


@task(priority=-1)
def tidy_up() -> None:
    if not is_queued(tidy_up.module_path):
        tidy_up.using(run_after=timezone.now() + timedelta(days=1)).enqueue()
    old = Job.objects.filter(created__lt=timezone.now() - KEEP_UNFINISHED)
    old.filter(Q(state=Job.State.PREVIEW, applied=None) | Q(kind=JobKind.ARCHIVE)).delete()
    stopped = old.filter(state__in=[Job.State.PREVIEW, Job.State.FAILED])
    Upload.objects.filter(job__in=stopped).delete()
    stopped.update(state=Job.State.FAILED, plan={})
    # Files older than the database may be another's: the host may have named the wrong one.
    created = (
        MigrationRecorder(connection).migration_qs.order_by("applied").values_list("applied", flat=True)[0]
    )
    sweep(orphans(stored_after=created))
