"""Stored files over HTTP. Django ignores `Range`, without which a video cannot seek."""

import mimetypes
import re
from collections.abc import Iterator
from pathlib import PurePath

from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

from ..formats.files import FileError
from ..models import Dictionary, Video
from .excerpts import excerpt_of
from .frames import Span

RANGE = re.compile(r"bytes=(\d{0,18})-(\d{0,18})")
CHUNK = 1 << 18
# A player that pauses keeps its connection, and a web worker's thread with it. It asks again for more.
MAX_AT_ONCE = 2 << 20
PARTS = r"(?P<part>video\.mp4|poster\.jpg|original)"


def edits(request: HttpRequest, dictionary: int) -> bool:
    return Dictionary.objects.edited_by(request.user).filter(pk=dictionary).exists()


def video_response(
    request: HttpRequest, video: Video | None, part: str, *, public: bool, span: Span | None = None
) -> HttpResponseBase:
    """All of it, or one stretch. An original may have sound and a place in it, so it is never public."""
    if not video or not ((public and part != "original") or edits(request, video.dictionary_id)):
        raise Http404
    if part == "original":
        return file_response(
            request, video.original, download=f"original{PurePath(str(video.original)).suffix}"
        )
    try:
        stored = excerpt_of(video, span or (0, video.milliseconds), part)
    except (FileError, FileNotFoundError):
        raise Http404 from None
    response = file_response(request, stored)
    if public:
        response["Cache-Control"] = "private, max-age=300"
    return response


def file_response(request: HttpRequest, stored: FieldFile | str, download: str = "") -> HttpResponseBase:
    tag = f'"{PurePath(str(stored)).stem}"'
    headers = {"ETag": tag, "Accept-Ranges": "bytes", "Cache-Control": "private, no-cache"}
    if unchanged := get_conditional_response(request, etag=tag):
        return HttpResponse(status=unchanged.status_code, headers=headers)
    try:
        size = default_storage.size(str(stored))
    except FileNotFoundError:
        raise Http404 from None
    start, stop = 0, size
    wanted = RANGE.fullmatch(request.headers.get("Range", ""))
    if wanted and any(wanted.groups()) and request.headers.get("If-Range", tag) == tag:
        first, last = wanted.groups()
        start = int(first) if first else max(size - int(last), 0)
        if first and last:
            stop = min(int(last) + 1, size)
        elif first and not download:
            stop = min(start + MAX_AT_ONCE, size)
        if start >= stop:
            return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
        headers["Content-Range"] = f"bytes {start}-{stop - 1}/{size}"
    headers["Content-Length"] = str(stop - start)
    kind = mimetypes.guess_type(str(stored))[0]
    if download:
        kind = "application/octet-stream"
        headers["Content-Disposition"] = str(content_disposition_header(True, download))
    content = () if request.method == "HEAD" else chunks(str(stored), start, stop)
    return StreamingHttpResponse(content, kind, 206 if "Content-Range" in headers else 200, headers=headers)


def chunks(name: str, start: int, stop: int) -> Iterator[bytes]:
    if open_range := getattr(default_storage, "open_range", None):
        file = open_range(name, start, stop)
    else:
        file = default_storage.open(name)
        file.seek(start)
    with file:
        for place in range(start, stop, CHUNK):
            yield file.read(min(CHUNK, stop - place))
