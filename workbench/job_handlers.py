"""What each kind of job does."""

from pathlib import Path

from django.core.files import File
from django.utils.translation import gettext_noop

from corpus.archive import write_archive
from corpus.curation import make_references
from corpus.importing.importer import CorpusImporter
from corpus.models import Occurrence
from corpus.suggestions import suggest_translations
from dictionary.importing.running import run_uploaded
from dictionary.importing.undo import undo_import
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import job_handler
from dictionary.lexicon_files.importer import LexiconImporter
from dictionary.models import Duplicate, Job
from dictionary.references.duplicates import find_duplicates
from dictionary.references.importer import SignsImporter
from dictionary.references.tracking import track_waiting

from .job_kinds import JobKind


@job_handler(JobKind.LEXICON)
def import_lexicon(job: Job, folder: Path, report: JobReport) -> None:
    run_uploaded(LexiconImporter, job, folder, report)


@job_handler(JobKind.SIGNS)
def import_signs(job: Job, folder: Path, report: JobReport) -> None:
    run_uploaded(SignsImporter, job, folder, report)


@job_handler(JobKind.CORPUS)
def import_corpus(job: Job, folder: Path, report: JobReport) -> None:
    run_uploaded(CorpusImporter, job, folder, report)


@job_handler(JobKind.UNDO)
def undo(job: Job, folder: Path, report: JobReport) -> None:
    undo_import(job.dictionary.jobs.get(pk=job.options["import"]), job, report)


@job_handler(JobKind.TRACKING)
def track_on_the_server(job: Job, folder: Path, report: JobReport) -> None:
    track_waiting(job.dictionary, report)
    find_duplicates(job.dictionary)


@job_handler(JobKind.DUPLICATES)
def look_for_duplicates(job: Job, folder: Path, report: JobReport) -> None:
    find_duplicates(job.dictionary)
    report.count(
        gettext_noop("likely duplicates"),
        Duplicate.objects.unsettled().filter(sign__dictionary=job.dictionary).count(),
    )


@job_handler(JobKind.REFERENCES)
def cut_references(job: Job, folder: Path, report: JobReport) -> None:
    make_references(
        job.dictionary, Occurrence.objects.filter(pk__in=job.options["occurrences"]), job.editor, report
    )


@job_handler(JobKind.SUGGESTIONS)
def suggest(job: Job, folder: Path, report: JobReport) -> None:
    suggest_translations(job.dictionary, report)


@job_handler(JobKind.ARCHIVE)
def export_everything(job: Job, folder: Path, report: JobReport) -> None:
    with (folder / "archive.zip").open("w+b") as file:
        write_archive(job.dictionary, file, report)
        job.result.save("archive.zip", File(file), save=False)
    # A signer may have withdrawn meanwhile, which deletes the job.
    if not Job.objects.filter(pk=job.pk).update(result=job.result.name):
        job.result.delete(save=False)
