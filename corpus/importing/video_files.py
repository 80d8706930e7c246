"""Finding a recording's video. It is matched by file name, and never fetched."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from django.utils.translation import gettext as _

from dictionary.formats.files import FileError
from dictionary.text import tidy

from ..formats.transcript import without_suffix


class VideoFiles:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.by_stem = defaultdict(set)
        for path in paths:
            self.by_stem[tidy(path.stem).casefold()].add(path.resolve())

    def named(self, name: str, beside: Path | None = None) -> Path | None:
        """Another format will do. Between two files of that name, its folders or their nearness decide."""
        wanted = PurePosixPath(name.casefold())

        def fit(path: Path) -> tuple[int, tuple[int, int], bool]:
            pairs = zip(reversed(path.parent.parts), reversed(wanted.parent.parts), strict=False)
            folders = sum(own.casefold() == named for own, named in pairs)
            return folders, nearness(path, beside) if beside else (0, 0), path.suffix.lower() == wanted.suffix

        found = sorted(self.by_stem.get(wanted.name) or self.by_stem.get(without_suffix(wanted.name)) or ())
        best_fit = max(map(fit, found), default=None)
        best = [path for path in found if fit(path) == best_fit]
        if len({path.parent for path in best}) > 1:
            raise FileError(_("Several folders hold a video of this name. Give the right one by itself."))
        return best[0] if best else None


def nearness(video: Path, file: Path) -> tuple[int, int]:
    """The same folder is nearest, then the folders in it."""
    shared = len(Path(os.path.commonpath([video.parent, file.resolve().parent])).parts)
    return shared, int(len(video.parent.parts) == shared)
