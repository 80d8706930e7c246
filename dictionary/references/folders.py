"""A folder of signs: `GLOSS.ext` or `GLOSS/anything.ext`, and optionally `credits.csv`."""

from collections import defaultdict
from functools import partial
from pathlib import Path, PurePath

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from recognition.clip import read_clip
from recognition.formats.pose import read_pose

from ..editing.glosses import Glosses, gloss_problem
from ..formats.files import FileError, files_in, unzip
from ..formats.table import read_table
from ..jobs.report import JobReport
from ..models import Dictionary, Reference
from ..models.references import CREDIT
from ..text import tidy
from ..videos import transcoding
from .duplicates import find_duplicates
from .importer import ReferenceImporter
from .productions import Source
from .tracking import track_waiting

LANDMARKS = {".json": read_clip, ".pose": read_pose}
CREDITS = "credits.csv"
CREDIT_COLUMNS = {name: name for name in ("file", "gloss", *CREDIT)} | {"license": "licence"}


def import_signs(
    folder: Path,
    dictionary: Dictionary,
    report: JobReport,
    editor: User | None = None,
    *,
    draft: bool = False,
    **credit: str,
) -> None:
    ReferenceImporter(dictionary, editor, report, draft=draft).add(sources_in(folder, credit, report))
    track_waiting(dictionary, report)
    find_duplicates(dictionary)


def unpack_signs(archive: Path, folder: Path, dictionary: Dictionary) -> Path:
    """Returns the folder of signs. People zip a folder as often as its contents."""
    unzip(archive, folder)
    if (folder / "signs" / CREDITS).exists():
        return folder / "signs"
    first, *others = list(folder.iterdir()) or [folder]
    return (
        first if first.is_dir() and not others and not Glosses(dictionary).find(tidy(first.name)) else folder
    )


def sources_in(folder: Path, credit: dict[str, str], report: JobReport) -> list[Source]:
    files = files_in(folder)
    table = next((path for path in files if path.parent == folder and path.name.lower() == CREDITS), None)
    credits = read_credits(table) if table else {}
    if table:
        files.remove(table)
    if not files:
        raise FileError(_("It holds no files."))
    groups = defaultdict(list)
    for path in files:
        groups[path.with_suffix("")].append(path)
    sources = []
    for paths in groups.values():
        # Landmarks beside a video of the same name are that video's.
        is_pair = sorted(path.suffix.lower() in LANDMARKS for path in paths) == [False, True] and any(
            map(is_video, paths)
        )
        for parts in [sorted(paths, key=is_video, reverse=True)] if is_pair else [[path] for path in paths]:
            name = parts[0].relative_to(folder)
            try:
                sources.append(
                    source_of(name, parts, credit | credits.pop(tidy(name.as_posix()).casefold(), {}))
                )
            except FileError as error:
                report.refuse(name, error)
    for missing in credits:
        report.refuse(CREDITS, _("It lists %s, which is not there.") % missing)
    return sources


def is_video(path: PurePath) -> bool:
    return path.suffix.lower() in transcoding.SUFFIXES


def source_of(name: Path, parts: list[Path], credit: dict[str, str]) -> Source:
    reader = LANDMARKS.get(parts[-1].suffix.lower())
    if not reader and not is_video(parts[0]):
        raise FileError(_("It is not a video, a .pose file or a clip in a .json file."))
    if len(name.parts) > 2 and "gloss" not in credit:
        raise FileError(_("It lies too deep: use GLOSS.mp4 or GLOSS/anything.mp4."))
    gloss = tidy(credit.pop("gloss", name.parent.name or name.stem))
    if problem := gloss_problem(gloss) or credit_problem(credit):
        raise FileError(problem)
    landmarks = partial(reader, parts[-1]) if reader else None
    return Source(str(name), gloss, credit, landmarks, parts[0] if is_video(parts[0]) else None)


def credit_problem(credit: dict[str, str]) -> str:
    for name, value in credit.items():
        try:
            Reference._meta.get_field(name).run_validators(value)  # type: ignore[union-attr]
        except ValidationError as error:
            return f"{name}: {error.messages[0]}"
    return ""


def read_credits(path: Path) -> dict[str, dict[str, str]]:
    """For each file that it lists, the cells that are filled."""
    try:
        table = read_table(path, lambda cell: cell.lower() in CREDIT_COLUMNS)
        if "file" not in map(str.lower, table.header) or table.refused:
            raise FileError(_("It needs a column named file, and no row longer than its header."))
    except FileError as error:
        raise FileError(f"{CREDITS}: {error}") from None
    rows = [
        {
            CREDIT_COLUMNS[column.lower()]: tidy(cell)
            for column, cell in cells.items()
            if cell and column.lower() in CREDIT_COLUMNS
        }
        for _number, cells in table.rows
    ]
    return {row.pop("file", "").replace("\\", "/").casefold(): row for row in rows}
