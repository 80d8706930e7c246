"""A set of corpus files, as they were read."""

from dataclasses import dataclass, field
from pathlib import Path

from django.utils.translation import gettext as _

from dictionary.formats import table
from dictionary.formats.encodings import Decoder
from dictionary.formats.files import FileError, files_in
from dictionary.jobs.report import JobReport
from dictionary.videos.transcoding import is_video

from ..formats.elan import read_elan
from ..formats.sentence_table import SentenceTable, read_sentence_table
from ..formats.transcript import Transcript
from . import subtitle_files
from .subtitle_files import SubtitleFile, name_tiers_apart, read_subtitle_file

# In a folder, a .txt file is more likely a note than a table.
FOLDER_SUFFIXES = {".eaf", *subtitle_files.SUFFIXES, *table.SUFFIXES} - {".txt"}


@dataclass
class CorpusFiles:
    elan: list[Transcript] = field(default_factory=list)
    subtitles: list[SubtitleFile] = field(default_factory=list)
    tables: list[SentenceTable] = field(default_factory=list)
    videos: list[Path] = field(default_factory=list)
    folders: set[Path] = field(default_factory=set)  # in which the annotations lie


def not_a_corpus_file() -> str:
    return _("A corpus comes as ELAN, SRT, WebVTT, a table of sentences, and videos.")


def expanded(paths: list[Path], report: JobReport) -> list[Path]:
    """A folder stands for the corpus files and videos in it. Of an export, that is its `corpus` folder."""
    files = [path for path in paths if not path.is_dir()]
    for folder in (path for path in paths if path.is_dir()):
        is_export = (folder / "lexicon.csv").exists() and (folder / "corpus").is_dir()
        for file in files_in(folder / "corpus" if is_export else folder):
            if is_video(file) or file.suffix.lower() in FOLDER_SUFFIXES:
                files.append(file)
            else:
                report.leave_out(file.relative_to(folder), not_a_corpus_file())
        if is_export:
            report.leave_out("lexicon.csv, signs/", _("They are imported as a lexicon and as videos."))
    return list({file.resolve(): file for file in files}.values())


def read_corpus(paths: list[Path], decoder: Decoder, report: JobReport) -> CorpusFiles:
    files = CorpusFiles()
    if not (listed := expanded(paths, report)):
        raise FileError(_("There is no corpus file there."))
    for path in listed:
        suffix = path.suffix.lower()
        try:
            if not path.is_file():
                raise FileError(_("There is no such file."))
            if is_video(path):
                files.videos.append(path)
                continue
            if suffix == ".eaf":
                files.elan.append(read_elan(path))
            elif suffix in subtitle_files.SUFFIXES:
                files.subtitles.append(read_subtitle_file(path, decoder))
            elif suffix in table.SUFFIXES:
                files.tables.append(read_sentence_table(path, decoder))
                report.left_out += [
                    (f"{path.name}, {what}", why) for what, why in files.tables[-1].table.left_out
                ]
            else:
                raise FileError(not_a_corpus_file())
            files.folders.add(path.parent)
        except FileError as error:
            report.refuse(path.name, error)
    name_tiers_apart(files.subtitles)
    return files
