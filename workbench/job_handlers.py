"""What each kind of job does."""

from pathlib import Path

from django.core.files import File
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from corpus.archive import write_archive
from corpus.curation import make_references
from corpus.importing.corpus_import import (
    CorpusChoices,
    CorpusImport,
    attach_files,
    expanded,
    read_transcripts,
)
from corpus.models import Occurrence
from corpus.suggestions import suggest_translations
from dictionary.formats.files import FileError, unzip
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import job_handler
from dictionary.models import Duplicate, Job
from dictionary.references.duplicates import find_duplicates
from dictionary.references.folders import import_signs, is_video, unpack_signs
from dictionary.references.tracking import track_waiting

from .job_kinds import JobKind


@job_handler(JobKind.SIGNS)
def import_uploaded_signs(job: Job, folder: Path, report: JobReport) -> None:
    uploads = sorted(folder.iterdir())
    if any(path.suffix.lower() == ".zip" for path in uploads):
        if len(uploads) > 1:
            raise FileError(_("Upload one zip, or files that are not zips."))
        folder = unpack_signs(uploads[0], folder / "unpacked", job.dictionary)
    import_signs(folder, job.dictionary, report, job.editor, **job.options)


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


def corpus_files(folder: Path, *, videos: bool = True) -> list[Path]:
    """The uploads, with what is in any zip among them."""
    paths = sorted(folder.iterdir())
    for place, path in enumerate(paths):
        if path.suffix.lower() == ".zip":
            unpacked = folder / f"{place}.unpacked"
            unzip(path, unpacked, skip=None if videos else is_video)
            paths[place] = unpacked / "corpus" if (unpacked / "lexicon.csv").exists() else unpacked
    return expanded([path for path in paths if path.exists()])


@job_handler(JobKind.CORPUS)
def import_uploaded_corpus(job: Job, folder: Path, report: JobReport) -> None:
    paths = corpus_files(folder)
    transcripts = read_transcripts(paths, job.dictionary, report)
    recordings = CorpusImport(job.dictionary, transcripts, CorpusChoices(**job.options), report).apply(
        job.editor
    )
    attach_files(job.dictionary, recordings, list(filter(is_video, paths)), [], report)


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
