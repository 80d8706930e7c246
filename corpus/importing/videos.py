"""Giving recordings their videos, which are matched by file name and never fetched."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path, PurePosixPath

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.formats.files import FileError
from dictionary.jobs.parallel import on_all_cores
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Video
from dictionary.references.withdrawal import WITHDRAWN, Withdrawn
from dictionary.text import tidy
from dictionary.videos.storage import digest_of, get_or_save, store_video_files
from dictionary.videos.transcoding import RECORDING_SECONDS, convert

from ..formats.transcript import without_suffix
from ..models import Recording

ATTACHED = gettext_noop("videos attached")


class VideoFiles:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.by_stem = defaultdict(set)
        for path in paths:
            self.by_stem[tidy(path.stem).casefold()].add(path.resolve())

    def named(self, name: str) -> Path | None:
        """Another format will do. Where two files have the name, its folders must tell them apart."""
        wanted = PurePosixPath(name.casefold())

        def fit(path: Path) -> tuple[int, bool]:
            pairs = zip(reversed(path.parent.parts), reversed(wanted.parent.parts), strict=False)
            return sum(own.casefold() == named for own, named in pairs), path.suffix.lower() == wanted.suffix

        found = sorted(self.by_stem.get(wanted.name) or self.by_stem.get(without_suffix(wanted.name)) or ())
        best = [path for path in found if fit(path) == max(map(fit, found))]
        if len({path.parent for path in best}) > 1:
            raise FileError(_("Several folders hold a video of this name. Give the right one by itself."))
        return best[0] if best else None


def attach_videos(dictionary: Dictionary, wanted: dict[Path, list[Recording]], report: JobReport) -> None:
    withdrawn = Withdrawn(dictionary)
    digests = {}
    known = {video.digest: video for video in dictionary.videos.all()}
    for path in report.through(wanted, len(wanted), _("Reading files")):
        digest = digest_of(path)
        if withdrawn.covers("", digest):
            report.count(WITHDRAWN)
        elif digest in known:
            attach(dictionary, known[digest], wanted[path], report)
        else:
            digests[path] = digest
    with tempfile.TemporaryDirectory() as scratch:
        work = partial(convert, folder=Path(scratch), longest=RECORDING_SECONDS)
        for path, outcome in report.through(
            on_all_cores(work, digests), len(digests), _("Converting videos")
        ):
            try:
                attach(
                    dictionary,
                    store_video_files(dictionary, digests[path], path, outcome.result()),
                    wanted[path],
                    report,
                )
            except FileError as error:
                report.refuse(path.name, error)


@transaction.atomic
def attach(dictionary: Dictionary, video: Video, recordings: list[Recording], report: JobReport) -> None:
    dictionary.lock()
    video = get_or_save(video)
    if (
        Recording.objects.filter(pk__in=[each.pk for each in recordings])
        .exclude(video=video)
        .update(video=video)
    ):
        report.count(ATTACHED)
    dictionary.videos.filter(
        pk__in=[video.pk, *(each.video_id for each in recordings if each.video_id)]
    ).unused().delete()
