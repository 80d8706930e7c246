"""Giving landmarks to the references that have only a video, on the server or from a browser."""

import tempfile
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recognition.clip import ClipError
from recognition.tracking.holistic import can_track

from ..jobs.parallel import on_all_cores
from ..jobs.report import JobReport
from ..models import Dictionary, Reference
from ..models.references import ReferenceQuerySet
from ..videos.storage import local_copy
from .productions import Tracked, track_file
from .storage import store_tracked

UNTRACKED = gettext_noop("not tracked yet")


def untracked(dictionary: Dictionary) -> ReferenceQuerySet:
    return Reference.objects.filter(sign__dictionary=dictionary).untracked()


@transaction.atomic
def give_landmarks(dictionary: Dictionary, reference: int, tracked: Tracked | None) -> None:
    """Without landmarks the video stays, as one that was tracked poorly."""
    dictionary.lock()
    fields = tracked.fields if tracked else {"tracking": 0}
    if untracked(dictionary).filter(pk=reference).update(**fields) and tracked:
        store_tracked(dictionary, {reference: tracked})


def track_waiting(dictionary: Dictionary, report: JobReport) -> None:
    waiting = {each.pk: each for each in untracked(dictionary).select_related("video", "sign")}
    if not waiting:
        return
    if not can_track():
        report.count(UNTRACKED, len(waiting))
        report.notes.append(_("The videos play, but signing cannot find them until they are tracked."))
        return
    with tempfile.TemporaryDirectory() as scratch:
        videos = (
            (pk, local_copy(each.video.web, Path(scratch, f"{pk}.mp4")))
            for pk, each in waiting.items()
            if each.video
        )
        for (pk, path), outcome in report.through(
            on_all_cores(track_file, videos), len(waiting), _("Tracking")
        ):
            try:
                give_landmarks(dictionary, pk, outcome.result())
                report.count(gettext_noop("tracked"))
            except ClipError as error:
                give_landmarks(dictionary, pk, None)
                report.refuse(
                    waiting[pk].sign, f"{error} " + _("Its video is kept, but signing cannot find it.")
                )
            path.unlink()
