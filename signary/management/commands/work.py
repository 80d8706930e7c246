import os
import signal
import threading
import time
import uuid
from argparse import ArgumentParser
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand
from django.db import Error, close_old_connections
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from dictionary.jobs.runner import PREVIEW_QUEUE
from dictionary.management.database import is_migrated
from dictionary.models import Job
from signary.hosting.upkeep import start_upkeep

BEAT_SECONDS = 2
SILENCE = timedelta(seconds=20)
MAX_TRIES = 4


class Command(BaseCommand):
    help = "Run background jobs. `serve` starts one of these; more can run on other machines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--parent", type=int, help="end when this process does")

    def handle(self, *, parent: int | None, **options: Any) -> None:
        # Jobs resume, so there is nothing to finish first. The library would record Ctrl-C as a failure.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        jobs = new_worker(["*"], excluded=[PREVIEW_QUEUE])
        previews = new_worker([PREVIEW_QUEUE], excluded=[])
        threading.Thread(target=keep_watch, args=[[jobs, previews], parent], daemon=True).start()
        threading.Thread(target=self.keep_running, args=[previews], daemon=True).start()
        self.keep_running(jobs, upkeep=True)

    def keep_running(self, worker: Worker, *, upkeep: bool = False) -> None:
        while True:
            try:
                if is_migrated():
                    if upkeep:
                        start_upkeep()
                    worker.run()
                elif upkeep:
                    self.stderr.write("The job worker is waiting for `serve` to migrate the database.")
            except Error as error:
                self.stderr.write(f"The job worker is waiting for the database: {error}")
                worker.worker_id = uuid.uuid4().hex  # which disowns the task that it was running
            time.sleep(BEAT_SECONDS)


def new_worker(queues: list[str], excluded: list[str]) -> Worker:
    return Worker(
        queue_names=queues,
        excluded_queue_names=excluded,
        interval=0.5,
        batch=False,
        backend_name="default",
        startup_delay=False,
        max_tasks=None,
        worker_id=uuid.uuid4().hex,
    )


def keep_watch(workers: list[Worker], parent: int | None) -> None:
    while parent in (None, os.getppid()):
        with suppress(Error):
            close_old_connections()
            look_after_tasks({worker.worker_id for worker in workers})
        time.sleep(BEAT_SECONDS)
    os._exit(0)


def look_after_tasks(names: set[str]) -> None:
    """The library leaves a killed task "running". So a live one keeps renewing its start, and the rest go
    back.
    """
    now = timezone.now()
    for each in DBTaskResult.objects.filter(
        Q(status=TaskResultStatus.RUNNING) | Q(status=TaskResultStatus.FAILED)
    ):
        row = DBTaskResult.objects.filter(pk=each.pk, status=each.status, started_at=each.started_at)
        if each.status == TaskResultStatus.RUNNING and each.worker_ids[-1] in names:
            row.update(started_at=now)
        elif each.started_at and each.started_at < now - SILENCE:
            if len(each.worker_ids) < MAX_TRIES:
                row.update(status=TaskResultStatus.READY)
            else:
                Job.objects.filter(task_id=each.pk).update(state=Job.State.FAILED)
                row.delete()
    if DBTaskResult.objects.successful().exists():
        DBTaskResult.objects.successful().delete()
