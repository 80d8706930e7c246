from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from corpus.archive import write_archive
from dictionary.formats.files import FileError, replacing
from dictionary.jobs.report import JobReport
from dictionary.management.database import dictionary_named


class Command(BaseCommand):
    help = "Write a dictionary's lexicon, videos, landmarks and corpus as one zip."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)
        parser.add_argument("--dictionary", metavar="SLUG", required=True)

    def handle(self, *, file: Path, dictionary: str, **options: Any) -> None:
        chosen = dictionary_named(dictionary)
        report = JobReport()
        try:
            with replacing(file) as archive:
                write_archive(chosen, archive, report)
        except (FileError, OSError) as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Wrote {file}: {report.summary}")
