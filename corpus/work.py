"""What this app's jobs do."""

from pathlib import Path

from django.core.files import File

from dictionary.formats.files import unzip
from dictionary.jobs.report import Report
from dictionary.jobs.runner import does
from dictionary.models import Job
from dictionary.references.folders import is_video

from .archive import write_archive
from .curation import make_references
from .importing.corpus_import import Choices, CorpusImport, attach_files, expanded, read_transcripts
from .models import Occurrence
from .suggestions import suggest_translations


def corpus_files(folder: Path, *, videos: bool = True) -> list[Path]:
    """The uploads, with what is in any zip among them."""
    paths = sorted(folder.iterdir())
    for place, path in enumerate(paths):
        if path.suffix.lower() == ".zip":
            unpacked = folder / f"{place}.unpacked"
            unzip(path, unpacked, skip=None if videos else is_video)
            paths[place] = unpacked / "corpus" if (unpacked / "lexicon.csv").exists() else unpacked
    return expanded([path for path in paths if path.exists()])


@does(Job.Kind.CORPUS)
def import_uploaded_corpus(job: Job, folder: Path, report: Report) -> None:
    paths = corpus_files(folder)
    transcripts = read_transcripts(paths, job.dictionary, report)
    recordings = CorpusImport(job.dictionary, transcripts, Choices(**job.options), report).apply(job.editor)
    attach_files(job.dictionary, recordings, list(filter(is_video, paths)), [], report)


@does(Job.Kind.REFERENCES)
def cut_references(job: Job, folder: Path, report: Report) -> None:
    make_references(
        job.dictionary, Occurrence.objects.filter(pk__in=job.options["occurrences"]), job.editor, report
    )


@does(Job.Kind.SUGGESTIONS)
def suggest(job: Job, folder: Path, report: Report) -> None:
    suggest_translations(job.dictionary, report)


@does(Job.Kind.ARCHIVE)
def export_everything(job: Job, folder: Path, report: Report) -> None:
    with (folder / "archive.zip").open("w+b") as file:
        write_archive(job.dictionary, file, report)
        job.result.save("archive.zip", File(file), save=False)
    # A signer may have withdrawn meanwhile, which deletes the job.
    if not Job.objects.filter(pk=job.pk).update(result=job.result.name):
        job.result.delete(save=False)
