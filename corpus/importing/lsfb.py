"""The LSFB dataset, version 2: `isol/` gives references, and `cont/` gives examples."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from django.utils.translation import gettext as _

from dictionary.editing.glosses import gloss_problem
from dictionary.formats.encodings import Decoder
from dictionary.formats.files import MB, FileError, read_bytes
from dictionary.formats.table import read_table
from dictionary.importing.importer import Importer
from dictionary.importing.plan import Choices
from dictionary.jobs.report import JobReport
from dictionary.models import Job
from dictionary.references.duplicates import find_duplicates
from dictionary.references.productions import Source
from dictionary.references.reference_plan import ReferencePlan
from dictionary.text import plain_text, tidy
from recognition.clip import Clip, clip_from_array, malformed
from recognition.landmarks import CLIP_PARTS, CLIP_POINTS

from ..formats.transcript import Annotation, Role, Tier, Transcript
from ..models import TO_THE_END
from ..suggestions import suggest_translations
from .importer import CorpusChoices, CorpusPlan

SOURCE = "LSFB dataset, University of Namur"
LICENCE = "CC BY-NC-SA 4.0"
FPS = 50
SHOWN_SIZE = (768, 576)  # its videos are stored 720 wide
MAX_ANNOTATIONS = 300 * MB


@dataclass
class LsfbChoices(Choices):
    videos_per_sign: int = 1


class LsfbImporter(Importer[LsfbChoices]):
    kind = "lsfb"
    choices_class = LsfbChoices
    sources: list[Source]
    transcripts: list[Transcript]
    videos: list[Path]
    references: ReferencePlan
    corpus: CorpusPlan

    def read(self, paths: list[Path]) -> None:
        [folder] = paths
        halves = [
            each for each in (folder / "isol", folder / "cont", folder) if (each / "instances.csv").is_file()
        ]
        if not halves:
            raise FileError(_("It has no isol/instances.csv or cont/instances.csv."))
        self.sources = []
        self.transcripts = []
        self.videos = []
        for half in halves:
            rows = instances(half, self.decoder, self.report)
            if rows and "sign" in rows[0]:
                self.sources += isolated(half, rows, self.choices.videos_per_sign, self.report)
            else:
                self.transcripts += continuous(half, rows, self.report)
                self.videos += sorted(half.glob("videos/*.mp4"))

    def written_language(self) -> str:
        return "fr"

    def plan_changes(self) -> None:
        self.references = ReferencePlan(self)
        self.references.add(self.sources)
        self.corpus = CorpusPlan.of(self, CorpusChoices())
        self.corpus.add(self.transcripts, {}, [], self.videos)
        self.note_drafts()

    def apply(self, job: Job) -> None:
        self.recount_new_signs()
        self.references.apply(job)
        self.corpus.links.apply(job)
        self.corpus.recordings.apply(job)
        if self.sources:
            find_duplicates(self.dictionary)
        if self.transcripts:
            suggest_translations(self.dictionary, self.report)
        self.corpus.videos.apply(job)


def instances(half: Path, decoder: Decoder, report: JobReport) -> list[dict[str, str]]:
    table = read_table(
        half / "instances.csv", lambda cell: cell.lower() in ("id", "sign", "signer", "signer_id"), decoder
    )
    if "id" not in map(str.lower, table.header):
        raise FileError(_("instances.csv needs a column named id."))
    for number, cause in table.refused:
        report.refuse(f"{half.name}/instances.csv, " + _("Row %d") % number, cause)
    columns = {column: column.lower() for column in table.header}
    return [{columns[column]: cells[column] for column in columns} for _number, cells in table.rows]


def isolated(half: Path, rows: list[dict[str, str]], videos_per_sign: int, report: JobReport) -> list[Source]:
    # The raw landmarks say where a hand was lost, and the others have a guess there.
    poses = half / "poses_raw" if (half / "poses_raw").is_dir() else half / "poses"
    videos = {path.stem for path in half.glob("videos/*.mp4")}
    filmed = defaultdict(list)
    for row in sorted((row for row in rows if row["id"] in videos), key=distance_from_a_second):
        filmed[row["sign"]].append(row["id"])
    shown = {name for names in filmed.values() for name in names[:videos_per_sign]}
    credits: dict[str, dict[str, str]] = {}
    sources = []
    for row in rows:
        name = row["id"]
        gloss = tidy(row["sign"])
        signer = row.get("signer", "")[:100]
        if problem := gloss_problem(gloss) or (
            _("Its id is not a file's name.") if "/" in name or not 0 < len(name) < 90 else ""
        ):
            report.refuse(name, problem)
            continue
        credit = credits.setdefault(signer, {"signer": signer, "source": SOURCE, "licence": LICENCE})
        video = half / "videos" / f"{name}.mp4" if name in shown else None
        sources.append(
            Source(name, gloss, credit, partial(read_landmarks, poses, name), video, key=f"lsfb:{name}")
        )
    return sources


def distance_from_a_second(row: dict[str, str]) -> int:
    """Most clips are too quick to learn from, and the longest are holds."""
    start, end = row.get("start", ""), row.get("end", "")
    return abs(int(end) - int(start) - 1000) if start.isdecimal() and end.isdecimal() else TO_THE_END


def read_landmarks(poses: Path, name: str) -> Clip:
    try:
        parts = [
            np.load(poses / part / f"{name}.npy")[:, : place.stop - place.start]
            for part, place in CLIP_PARTS.items()
        ]
        points = np.concatenate(parts, 1).astype(np.float32).reshape(len(parts[0]), CLIP_POINTS, 3)
    except (ValueError, IndexError, EOFError, TypeError):
        raise malformed("Its landmarks are not arrays of frames, points and three coordinates.") from None
    points[(points == 0).all(-1)] = np.nan
    return clip_from_array(*SHOWN_SIZE, FPS, points)


def continuous(half: Path, rows: list[dict[str, str]], report: JobReport) -> list[Transcript]:
    frames = {row["id"]: int(row["n_frames"]) for row in rows if row.get("n_frames", "").isdecimal()}
    signs, subtitles = (half / "annotations" / name for name in ("signs_both_hands.json", "subtitles.json"))
    kinds = {
        Role.GLOSS: read_annotations(signs, frames),
        Role.TRANSLATION: read_annotations(subtitles, frames) if subtitles.exists() else {},
    }
    transcripts = [
        Transcript(
            row["id"],
            [
                Tier(role, each[row["id"]], role, row.get("signer_id", ""), "fr")
                for role, each in kinds.items()
                if each.get(row["id"])
            ],
            {f"{row['id']}.mp4": 0},
            {"source": SOURCE, "licence": LICENCE},
            path=signs,
        )
        for row in rows
    ]
    for file in sorted(set(signs.parent.glob("*.json")) - {signs, subtitles}):
        report.leave_out(file.name, _("This tier or column is not used."))
    for transcript in transcripts:
        if not transcript.tiers:
            report.leave_out(transcript.name, _("It has no annotations."))
    return [transcript for transcript in transcripts if transcript.tiers]


def read_annotations(path: Path, frames: dict[str, int]) -> dict[str, list[Annotation]]:
    """Times may be milliseconds, frames or seconds: the videos' lengths tell which."""
    try:
        videos = json.loads(read_bytes(path, MAX_ANNOTATIONS))
        reach = max(
            (each["end"] / frames[name] for name in videos if frames.get(name) for each in videos[name]),
            default=20,
        )
        unit = 1 if reach > 1.5 else 1000 / FPS if reach > 1.5 / FPS else 1000
        annotations = {
            name: sorted(
                Annotation(
                    round(each["start"] * unit),
                    round(each["end"] * unit),
                    tidy(plain_text(str(each["value"] or ""))),
                )
                for each in listed
            )
            for name, listed in videos.items()
        }
    except FileError as error:
        raise FileError(f"{path.name}: {error}") from None
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise FileError(
            _("%(name)s does not list a start, end and value by video (%(error)s).")
            % {"name": path.name, "error": error}
        ) from None
    if any(
        not 0 <= each.start <= each.end < TO_THE_END for listed in annotations.values() for each in listed
    ):
        raise FileError(_("%s has an annotation that ends before it starts.") % path.name)
    return annotations
