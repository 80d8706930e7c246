"""A folder of signs: `GLOSS.ext` or `GLOSS/anything.ext`, and optionally `credits.csv`."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from django.utils.translation import gettext as _

from recognition.clip import ClipError, read_clip
from recognition.formats.pose import read_pose

from ..formats.cells import is_published
from ..formats.encodings import Decoder
from ..formats.files import FileError, check_size, files_in, is_readme
from ..jobs.report import JobReport
from ..text import tidy
from ..videos.storage import digest_of
from ..videos.transcoding import MAX_BYTES, SIGN_SECONDS, check_length, is_video
from .credits import CREDITS, credit_problem, read_credits
from .productions import Source, digest_of_clip

LANDMARKS = {".json": read_clip, ".pose": read_pose}


def is_sign_file(path: PurePath) -> bool:
    return is_video(path) or path.suffix.lower() in LANDMARKS


def folder_of_signs(folder: Path) -> Path:
    """In a zip: without the folders that only wrap it, as when a folder is zipped and not its contents."""
    if (folder / "signs" / CREDITS).exists():
        return folder / "signs"
    while True:
        names = [path.relative_to(folder) for path in files_in(folder) if is_sign_file(path)]
        tops = {name.parts[0] for name in names}
        if len(tops) != 1 or not (inner := folder / tops.pop()).is_dir() or credits_in(folder):
            return folder
        if not credits_in(inner) and all(len(name.parts) == 2 for name in names):
            return folder  # it may be a gloss's
        folder = inner


def credits_in(folder: Path) -> Path | None:
    return next((path for path in folder.iterdir() if path.name.lower() == CREDITS), None)


def read_folder(folder: Path, credit: dict[str, str], decoder: Decoder, report: JobReport) -> list[Source]:
    """A source has a gloss only where `credits.csv` gives one."""
    table = credits_in(folder)
    credits = read_credits(table, decoder, report) if table else {}
    files = [path for path in files_in(folder) if path != table]
    if not files:
        raise FileError(_("It holds no files."))
    groups = defaultdict(list)
    for path in files:
        name = path.relative_to(folder)
        if is_sign_file(path):
            groups[path.with_suffix("")].append(path)
        elif is_readme(path):
            report.leave_out(name, _("It is not a video, a .pose file or a clip in a .json file."))
        else:
            report.refuse(name, _("It is not a video, a .pose file or a clip in a .json file."))
    productions = [parts for paths in groups.values() for parts in paired(paths)]
    sources = []
    for parts in report.through(productions, len(productions), _("Reading files")):
        name = parts[0].relative_to(folder)
        try:
            sources.append(source_of(name, parts, credit | credits.pop(tidy(name.as_posix()).casefold(), {})))
        except (FileError, ClipError) as error:
            report.refuse(name, error)
        except (FileNotFoundError, PermissionError) as error:
            report.refuse(name, _("It cannot be read: %s.") % error.strerror)
    for missing in credits:
        report.refuse(CREDITS, _("It lists %s, which is not there.") % missing)
    return sources


def paired(paths: list[Path]) -> list[list[Path]]:
    """Landmarks beside a video of the same name are that video's. The video comes first."""
    if sorted(map(is_video, paths)) == [False, True]:
        return [sorted(paths, key=is_video, reverse=True)]
    return [[path] for path in paths]


def source_of(name: Path, parts: list[Path], credit: dict[str, str]) -> Source:
    gloss = credit.pop("gloss", "")
    published = is_published(credit.pop("published", "yes"), "published")
    if len(name.parts) > 2 and not gloss:
        raise FileError(_("It lies too deep: use GLOSS.mp4 or GLOSS/anything.mp4."))
    if problem := credit_problem(credit):
        raise FileError(problem)
    reader = LANDMARKS.get(parts[-1].suffix.lower())
    landmarks = partial(reader, parts[-1]) if reader else None
    source = Source(name.as_posix(), gloss, credit, landmarks, published=published)
    if landmarks and not is_video(parts[0]):
        return replace(source, key=digest_of_clip(landmarks()))
    check_size(parts[0], MAX_BYTES)
    check_length(parts[0], SIGN_SECONDS)
    return replace(source, video=parts[0], key=digest_of(parts[0]))
