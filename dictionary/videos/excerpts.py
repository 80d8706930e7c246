"""A stretch of a stored video as a file of its own, so that whoever gets it gets nothing else.

It is cut when it is first asked for. It has no row, so that no visitor waits for the database's writers.
"""

import tempfile
import threading
import uuid
from pathlib import Path, PurePath

from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage

from ..models import Video
from .frames import Span
from .storage import delete_excerpts, excerpt_folder, open_seekable
from .transcoding import encode, poster_of

POSTER = "poster.jpg"
# One video at a time in each process: searches need the other cores.
CUTTING = {POSTER: threading.Lock(), "video.mp4": threading.Lock()}


def excerpt_of(video: Video, span: Span, part: str) -> str:
    """The name of its stored file."""
    if span == (0, video.milliseconds):
        return str(video.poster if part == POSTER else video.web)
    folder = excerpt_folder(str(video.web))
    name = f"{folder}/{PurePath(folder).name}-{span[0]}-{span[1]}{PurePath(part).suffix}"
    if not default_storage.exists(name):
        with CUTTING[part]:
            if not default_storage.exists(name):
                save_whole(name, cut(video, span, part))
                # Its signer may have withdrawn meanwhile.
                if not Video.objects.filter(pk=video.pk).exists():
                    delete_excerpts(str(video.web))
    return name


def cut(video: Video, span: Span, part: str) -> bytes:
    with open_seekable(video.web) as web, tempfile.TemporaryDirectory() as folder:
        if part == POSTER:
            return poster_of(web, span)
        # A visitor is waiting: this takes about half the time, and makes a larger file.
        encode(web, Path(folder, part), span, preset="superfast")
        return Path(folder, part).read_bytes()


def save_whole(name: str, content: bytes) -> None:
    """Another process must not find half of it. In a bucket, a file appears at once."""
    if isinstance(default_storage, FileSystemStorage):
        draft = default_storage.save(f"{name}.{uuid.uuid4().hex}", ContentFile(content))
        Path(default_storage.path(draft)).replace(default_storage.path(name))
    else:
        default_storage.save(name, ContentFile(content))
