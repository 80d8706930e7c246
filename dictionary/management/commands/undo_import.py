from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from dictionary.formats.files import FileError
from dictionary.importing.undo import UNDO_JOB, undo_import
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import finish
from dictionary.management.database import dictionary_named
from dictionary.management.report_command import ReportCommand
from dictionary.models import Job


class Command(ReportCommand):
    help = "Take back a dictionary's last import. What editors have changed since stays, and is named."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dictionary", metavar="SLUG", required=True)

    def handle(self, *, dictionary: str, **options: Any) -> None:
        chosen = dictionary_named(dictionary)
        imported = chosen.jobs.in_effect().first()
        if imported is None:
            raise CommandError("This dictionary has no import to undo.")
        report = JobReport()
        try:
            with transaction.atomic():
                job = chosen.jobs.create(kind=UNDO_JOB, title=imported.title, state=Job.State.RUNNING)
                undo_import(imported, job, report)
                finish(job, report)
        except FileError as error:
            raise CommandError(str(error)) from None
        when = timezone.localtime(imported.created)
        self.stdout.write(f"Undid the import of {imported.title} ({when:%Y-%m-%d %H:%M %Z}).")
        self.conclude(report, has_written=True)
