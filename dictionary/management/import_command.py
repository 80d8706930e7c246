from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from dictionary.formats.files import FileError
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary
from dictionary.models.references import CREDIT
from dictionary.references.folders import credit_problem
from dictionary.references.tracking import UNTRACKED

from .database import stored_dictionaries, upgrade_database


class ImportCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dictionary", metavar="SLUG", required=True, help="created if it is missing")
        parser.add_argument("--name", help="a new dictionary's sign language; by default its slug")
        parser.add_argument("--languages", help="a new dictionary's written languages: fr,en")
        parser.add_argument("--draft", action="store_true", help="keep what is new from visitors")

    def add_credit_arguments(self, parser: ArgumentParser) -> None:
        for name in CREDIT:
            parser.add_argument(f"--{name}", default="", help=f"the {name}, where the files name none")

    def credit(self, options: dict[str, Any]) -> dict[str, str]:
        credit = {name: options[name] for name in CREDIT}
        if problem := credit_problem(credit):
            raise CommandError(problem)
        return credit

    def dictionary_for(self, options: dict[str, Any], language: str = "") -> Dictionary:
        return self.stored_dictionary(options) or self.new_dictionary(options, language)

    def stored_dictionary(self, options: dict[str, Any], *, is_preview: bool = False) -> Dictionary | None:
        """A real import upgrades the database first."""
        if is_preview:
            dictionaries = stored_dictionaries()
        else:
            upgrade_database()
            dictionaries = Dictionary.objects.all()
        return dictionaries.filter(slug__iexact=options["dictionary"]).first()

    def new_dictionary(self, options: dict[str, Any], language: str) -> Dictionary:
        """It is not saved yet. It takes `language`, that of the files, unless it is given others."""
        slug = options["dictionary"]
        dictionary = Dictionary(
            slug=slug,
            name=options["name"] or slug.upper(),
            written_languages=options["languages"] or language or "en",
        )
        try:
            dictionary.clean_fields()
        except ValidationError as error:
            causes = (f"{name}: {causes[0]}" for name, causes in error.message_dict.items())
            raise CommandError("; ".join(causes)) from None
        return dictionary

    @contextmanager
    def importing(self, dictionary: Dictionary, what: object) -> Iterator[JobReport]:
        report = JobReport(on_progress=self.show_progress)
        is_new = dictionary.pk is None
        if is_new:
            dictionary.save()
        try:
            yield report
        except FileError as error:
            report.refuse(what, error)
        except OSError as error:
            raise CommandError(f"{error}. Run this again to go on from where it stopped.") from None
        if is_new and not any(report.counts.values()):
            dictionary.delete()
        self.conclude(report)

    def show_progress(self, report: JobReport) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"\r\033[K{report.stage}: {report.done}/{report.total}\r", str, ending="")

    def conclude(self, report: JobReport, *, is_preview: bool = False) -> None:
        for name, cause in report.refused:
            self.stderr.write(f"Refused {name!r}: {cause}")
        for note in report.notes:
            self.stdout.write(note)
        self.stdout.write(report.summary)
        if report.refused:
            rest = " The rest is in." if any(report.counts.values()) and not is_preview else ""
            raise CommandError(f"Something was refused.{rest}")
        if report.counts.get(UNTRACKED):
            raise CommandError('Some videos are not tracked: this needs the extra, pip install ".[video]".')
