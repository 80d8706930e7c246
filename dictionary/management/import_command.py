import shlex
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import IntegrityError, transaction

from dictionary.formats.encodings import encoding_named
from dictionary.formats.files import FileError
from dictionary.importing.importer import Importer, PlanChanged
from dictionary.importing.plan import Plan
from dictionary.importing.running import apply_import, has_written
from dictionary.jobs.report import JobReport, storable
from dictionary.jobs.runner import finish, progress_saver
from dictionary.models import Dictionary, Job
from dictionary.models.references import CREDIT
from dictionary.references.credits import credit_problem
from dictionary.text import fingerprint

from .database import stored_dictionaries, upgrade_database
from .report_command import ReportCommand


def pairs(
    texts: list[str], split: Callable[[str, str], tuple[str, str, str]] = str.partition
) -> dict[str, str]:
    if wrong := [text for text in texts if "=" not in text]:
        raise CommandError(f"{wrong[0]!r} needs an = between its two parts.")
    return {name.strip(): value.strip() for name, _equals, value in (split(text, "=") for text in texts)}


class ImportCommand(ReportCommand):
    importer_class: type[Importer[Any]]
    advice = ""  # the options that mend a plan's problem

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dictionary", metavar="SLUG", required=True, help="created if it is missing")
        parser.add_argument("--name", help="a new dictionary's sign language; by default its slug")
        parser.add_argument("--languages", help="a new dictionary's written languages: fr,en")
        visibility = parser.add_mutually_exclusive_group()
        visibility.add_argument("--draft", action="store_true", help="keep what is new from visitors")
        visibility.add_argument(
            "--publish", action="store_true", help="publish the signs that unknown names make"
        )
        parser.add_argument(
            "--preview", action="store_true", help="say what would happen, and change nothing"
        )
        parser.add_argument(
            "--encoding", metavar="NAME", default="", help="of text that is not Unicode: cp1251"
        )
        parser.add_argument(
            "--answer", metavar="QUESTION=ANSWER", action="append", default=[], help="as a question suggests"
        )

    def add_credit_arguments(self, parser: ArgumentParser) -> None:
        for name in CREDIT:
            parser.add_argument(f"--{name}", default="", help=f"the {name}, where the files name none")

    def choices(self, options: dict[str, Any], own: dict[str, Any]) -> Any:
        credit = {name: options[name] for name in CREDIT if name in options}
        if problem := credit_problem(credit):
            raise CommandError(problem)
        if options["encoding"] and not encoding_named(options["encoding"]):
            raise CommandError(f"{options['encoding']!r} is not an encoding. Write it like cp1251 or utf-8.")
        return self.importer_class.choices_class(
            draft=options["draft"],
            publish=options["publish"],
            encoding=encoding_named(options["encoding"]),
            answers=pairs(options["answer"], str.rpartition),
            **credit,
            **own,
        )

    def run_import(self, paths: list[Path], options: dict[str, Any], **own_choices: Any) -> None:
        choices = self.choices(options, own_choices)
        if not any(path.exists() for path in paths):
            raise CommandError(f"{paths[0]}: There is no such file.")
        if not options["preview"]:
            upgrade_database()
        dictionary = stored_dictionaries().filter(
            slug__iexact=options["dictionary"]
        ).first() or new_dictionary(options)
        choices.paths = fingerprint([str(path.resolve()) for path in paths])
        same_files = Job.objects.filter(kind=self.importer_class.kind, options__paths=choices.paths)
        earlier = dictionary.rows(same_files).first()
        choices.is_first = bool(earlier and goes_on_with_first(earlier))
        with tempfile.TemporaryDirectory() as scratch:
            importer = self.importer_class(
                dictionary, choices, JobReport(on_progress=self.show_progress), Path(scratch)
            )
            try:
                self.plan(importer, paths, takes_language=dictionary.pk is None and not options["languages"])
                if options["preview"]:
                    importer.report.notes.append("This is a preview: nothing has changed.")
                    return self.conclude(importer.report, has_written=False)
                title = storable(", ".join(path.resolve().name for path in paths))
                self.apply(importer, title, earlier if earlier and can_be_resumed(earlier) else None)
            except OSError as error:
                raise CommandError(f"{error}. Run this again to go on from where it stopped.") from None

    def plan(self, importer: Importer[Any], paths: list[Path], *, takes_language: bool) -> None:
        try:
            importer.read(paths)
            if takes_language:
                importer.dictionary.written_languages = importer.written_language() or "en"
            importer.make_plan()
        except FileError as error:
            self.write_problems(importer.report)
            names = ", ".join(field.name for field in importer.plan.fields[:40])
            raise CommandError(f"{error} {self.advice} {names}" if names else str(error)) from None
        self.describe_fields(importer.plan)
        self.refuse_if_unsure(importer.plan)

    def describe_fields(self, plan: Plan) -> None:
        """Says what each column or tier is used for."""

    def refuse_if_unsure(self, plan: Plan) -> None:
        names = [question.name for question in plan.questions]
        for question in plan.questions:
            if question.answer:
                self.stdout.write(f"{question.text} Answered: {dict(question.options)[question.answer]}")
                continue
            self.stderr.write(question.text)
            key = question.name if names.count(question.name) == 1 else question.key
            for value, meaning in question.options:
                self.stderr.write(f"  --answer {shlex.quote(f'{key}={value}')}  {meaning}")
        if plan.open_questions:
            raise CommandError("Nothing has changed. Run it again with an --answer to each question above.")

    def apply(self, importer: Importer[Any], title: str, unfinished: Job | None) -> None:
        dictionary = importer.dictionary
        report = importer.report
        is_new = dictionary.pk is None
        if is_new:
            save_or_join(dictionary)
        job = unfinished or Job(dictionary=dictionary, kind=importer.kind, title=title, confirmed=True)
        job.state = Job.State.RUNNING
        job.save()
        save_progress = progress_saver(job)

        def on_progress(report: JobReport) -> None:
            self.show_progress(report)
            save_progress(report)

        report.on_progress = on_progress
        state = Job.State.FAILED
        try:
            apply_import(importer, job)
            state = Job.State.DONE
        except FileError as error:
            report.refuse(title, error)
        except PlanChanged:
            self.refuse_if_unsure(importer.plan)
        finally:
            finish(job, report, state)
        is_written = has_written(job)
        if is_new and not is_written and dictionary.jobs.count() == 1:
            dictionary.delete()
        self.conclude(report, has_written=is_written)


def new_dictionary(options: dict[str, Any]) -> Dictionary:
    """It is not saved yet."""
    slug = options["dictionary"]
    dictionary = Dictionary(
        slug=slug, name=options["name"] or slug.upper(), written_languages=options["languages"] or "en"
    )
    try:
        dictionary.clean_fields()
    except ValidationError as error:
        causes = (f"{name}: {causes[0]}" for name, causes in error.message_dict.items())
        raise CommandError("; ".join(causes)) from None
    return dictionary


def save_or_join(dictionary: Dictionary) -> None:
    """Another import may have created it meanwhile."""
    try:
        with transaction.atomic():
            Dictionary.objects.bulk_create([dictionary])  # `save` would draw a revision, and outdate the plan
    except IntegrityError:
        dictionary.pk = Dictionary.objects.get(slug=dictionary.slug).pk
        dictionary.refresh_from_db()
        dictionary._state.adding = False


def is_unfinished(job: Job) -> bool:
    return job.state in (Job.State.RUNNING, Job.State.FAILED)


def can_be_resumed(job: Job) -> bool:
    """Both runs are then undone as one import, so no other may lie between them."""
    return is_unfinished(job) and job.dictionary.jobs.in_effect().first() == job


def goes_on_with_first(earlier: Job) -> bool:
    """It was the dictionary's first import, and it stopped or refused some of these files."""
    has_refused = earlier.state == Job.State.DONE and bool(earlier.report.get("refused"))
    return bool(earlier.options.get("is_first")) and (is_unfinished(earlier) or has_refused)
