"""Importing corpus files and their videos."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dictionary.formats.files import files_in
from dictionary.formats.zips import is_zip
from dictionary.importing.importer import Importer
from dictionary.importing.plan import Choices
from dictionary.models import Job
from dictionary.videos.transcoding import is_video

from ..formats.transcript import Transcript
from .link_plan import LinkPlan
from .reader import CorpusFiles, read_corpus
from .recording_plan import RecordingPlan
from .tier_plan import Pattern, TierPlan
from .video_plan import VideoPlan


@dataclass
class CorpusChoices(Choices):
    patterns: list[Pattern] = field(default_factory=list)
    videos: dict[str, str] = field(default_factory=dict)  # by signer, or by the title of a part
    video_folder: str = ""  # by default, videos lie beside each file
    aliases: dict[str, str] = field(default_factory=dict)  # from an annotation to a gloss
    rules: dict[str, str] = field(default_factory=dict)  # fields of `Rules`
    create: bool = True  # whether an unknown gloss becomes a sign


@dataclass
class CorpusPlan:
    links: LinkPlan
    recordings: RecordingPlan
    videos: VideoPlan

    @classmethod
    def of(cls, importer: Importer[Any], choices: CorpusChoices) -> "CorpusPlan":
        recordings = RecordingPlan(importer)
        return cls(
            LinkPlan(importer, choices.rules, choices.aliases, choices.create),
            recordings,
            VideoPlan(recordings),
        )

    def add(
        self, transcripts: list[Transcript], chosen: dict[str, str], given: list[Path], nearby: list[Path]
    ) -> None:
        self.recordings.add(self.links.parts(transcripts, chosen))
        self.links.describe([target.part for target in self.recordings.targets if target.part])
        self.videos.add(given, nearby)


class CorpusImporter(Importer[CorpusChoices]):
    kind = "corpus"
    choices_class = CorpusChoices
    files: CorpusFiles
    nearby: list[Path]
    corpus: CorpusPlan

    def read(self, paths: list[Path]) -> None:
        unpacked = [self.unpacked(path) if is_zip(path) else path for path in paths]
        self.files = read_corpus(unpacked, self.decoder, self.report)
        if self.choices.video_folder:
            beside = files_in(Path(self.choices.video_folder))
        else:
            beside = [
                file for each in self.files.folders for pattern in ("*", "*/*") for file in each.glob(pattern)
            ]
        self.nearby = [path for path in beside if is_video(path) and path.is_file()]

    def plan_changes(self) -> None:
        transcripts = TierPlan(self).transcripts(self.files, self.choices.patterns)
        self.corpus = CorpusPlan.of(self, self.choices)
        self.corpus.add(transcripts, self.choices.videos, self.files.videos, self.nearby)
        self.note_drafts()

    def apply(self, job: Job) -> None:
        self.recount_new_signs()
        self.corpus.links.apply(job)
        self.corpus.recordings.apply(job)
        self.corpus.videos.apply(job)
