"""A stretch of a stored video as a file of its own, so that whoever gets it gets nothing else."""

import tempfile
import threading
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from django.db.models.fields.files import FieldFile

from ..models import Excerpt, Video
from .frames import Span
from .storage import open_seekable, store
from .transcoding import encode, poster_of

POSTER = "poster.jpg"
# One video at a time in each process: searches need the other cores.
CUTTING = {POSTER: threading.Lock(), "video.mp4": threading.Lock()}


def excerpt_of(video: Video, span: Span, part: str) -> FieldFile:
    if span == (0, video.milliseconds):
        return video.poster if part == POSTER else video.web
    start, end = span
    stored = Excerpt.objects.filter(video=video, start=start, end=end, part=part)
    if excerpt := stored.first():
        return excerpt.file
    with CUTTING[part]:
        if excerpt := stored.first():
            return excerpt.file
        excerpt = Excerpt(video=video, start=start, end=end, part=part)
        store([(excerpt.file, ContentFile(cut(video, span, part), part))])
        try:
            with transaction.atomic():
                excerpt.save()
        except IntegrityError:  # another process was first, or the video has been withdrawn
            excerpt.file.delete(save=False)
            return stored.get().file
    return excerpt.file


def cut(video: Video, span: Span, part: str) -> bytes:
    with open_seekable(video.web) as web, tempfile.TemporaryDirectory() as folder:
        if part == POSTER:
            return poster_of(web, span)
        encode(web, Path(folder, part), span)
        return Path(folder, part).read_bytes()
