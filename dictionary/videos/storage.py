"""Videos into and out of the site's storage."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO, TYPE_CHECKING, Any, cast

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.fields.files import FieldFile

from ..models import Dictionary, Video

if TYPE_CHECKING:
    from .transcoding import Converted

EXCERPTS = "excerpts"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def store(files: Iterable[tuple[FieldFile, File]]) -> None:
    """All or none: the pieces of an upload that filled the disk would keep it full. No row is saved."""
    names = []
    try:
        for stored, content in files:
            names.append(stored.field.generate_filename(stored.instance, str(content.name)))
            setattr(stored.instance, stored.field.attname, default_storage.save(names[-1], content))
    except OSError:
        for name in names:
            default_storage.delete(name)
        raise


def store_video_files(dictionary: Dictionary, digest: str, original: Path, converted: "Converted") -> Video:
    """The files are stored and the row is not, so that no transaction waits for a long copy."""
    video = Video(
        dictionary=dictionary,
        digest=digest,
        milliseconds=converted.milliseconds,
        width=converted.width,
        height=converted.height,
    )
    with original.open("rb") as given, converted.web.open("rb") as web, converted.poster.open("rb") as poster:
        store([(video.original, File(given)), (video.web, File(web)), (video.poster, File(poster))])
    converted.web.unlink()
    converted.poster.unlink()
    return video


def get_or_save(video: Video) -> Video:
    """Call it with the dictionary locked. If the same video has arrived meanwhile, that one is used."""
    if video.pk:
        return video
    if twin := Video.objects.filter(dictionary=video.dictionary_id, digest=video.digest).first():
        for field in (video.original, video.web, video.poster):
            field.delete(save=False)
        return twin
    video.save()
    return video


@transaction.atomic
def delete_with_videos(rows: QuerySet[Any], video_field: str = "video") -> None:
    """A video that another reference or recording still shows is kept."""
    videos = set(rows.values_list(video_field, flat=True))
    rows.delete()
    Video.objects.filter(pk__in=videos).unused().delete()


def local_copy(stored: FieldFile, path: Path) -> Path:
    """Storage need not be a disk, and FFmpeg needs one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with stored.open("rb"), path.open("wb") as file:
        shutil.copyfileobj(stored, file)
    return path


def open_seekable(stored: FieldFile) -> IO[bytes]:
    """From a bucket, only the parts that are read are fetched."""
    opener = getattr(stored.storage, "open_seekable", stored.storage.open)
    return cast("IO[bytes]", opener(str(stored)))


def stored_names(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (f"{folder}/{file}" for file in files)
    for inner in folders:
        yield from stored_names(f"{folder}/{inner}")


def excerpt_folder(web: str) -> str:
    return f"{EXCERPTS}/{PurePath(web).stem}"


def delete_excerpts(web: str) -> None:
    for name in list(stored_names(excerpt_folder(web))):
        default_storage.delete(name)
