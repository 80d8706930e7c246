"""Converting again the videos that an earlier release published wrongly."""

import logging
import tempfile
from pathlib import Path

from django.core.files import File
from django.db import transaction
from django_tasks import task

from ..formats.files import FileError
from ..models import Video
from .storage import local_copy, open_seekable, store
from .tone_mapping import HDR_TRANSFERS
from .transcoding import RECORDING_SECONDS, convert, opened

logger = logging.getLogger(__name__)


def was_mangled(video: Video) -> bool:
    """HDR was bleached, AVI lost frames, and what a trim only hides was served."""
    with open_seekable(video.original) as file, opened(file) as container:
        stream = container.streams.video[0]
        if container.format.name == "avi" or stream.codec_context.color_trc in HDR_TRANSFERS:
            return True
        return any(packet.is_discard for packet in container.demux(stream))


def reconvert(video: Video) -> None:
    with tempfile.TemporaryDirectory() as folder:
        converted = convert(
            local_copy(video.original, Path(folder, "original")), Path(folder), RECORDING_SECONDS
        )
        with converted.web.open("rb") as web, converted.poster.open("rb") as poster:
            store([(video.web, File(web)), (video.poster, File(poster))])
    video.milliseconds = converted.milliseconds
    with transaction.atomic():
        video.dictionary.lock()
        # If it was withdrawn meanwhile, the sweep takes the new files.
        if Video.objects.filter(pk=video.pk).exists():
            video.save(update_fields=["web", "poster", "milliseconds"])


@task(priority=-1)
def check_videos() -> None:
    """A few at a time, so that editors' jobs get their turn."""
    unchecked = Video.objects.filter(unchecked=True)
    for video in unchecked[:20]:
        try:
            if was_mangled(video):
                reconvert(video)
        except (FileError, FileNotFoundError):
            logger.exception("Video %d could not be converted again", video.pk)
        Video.objects.filter(pk=video.pk).update(unchecked=False)
    if unchecked.exists():
        check_videos.enqueue()
