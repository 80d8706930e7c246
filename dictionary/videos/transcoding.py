"""Any camera's video as one that every browser plays: H.264, upright, square pixels, no sound."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePath
from typing import IO

import av
from av.container import InputContainer
from django.utils.translation import gettext as _

from ..formats.files import MB, FileError, check_size
from .frames import MAX_FPS, TICK, Span, is_hdr, shown_size, timed_frames, turns, upright

SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mpg", ".mpeg"),
    *(".mts", ".m2ts", ".ogv", ".wmv", ".flv", ".3gp", ".gif", ".dv", ".mxf"),
)
# Containers that hold their own pictures. A playlist would make FFmpeg open other files.
CONTAINERS = "mov,matroska,avi,mpeg,mpegts,ogg,asf,flv,gif,dv,mxf"
MAX_BYTES = 8_000 * MB
MAX_PIXELS = 4096 * 4096
SIGN_SECONDS = 30
RECORDING_SECONDS = 4 * 3600
POSTER_SIDE = 480


@dataclass(frozen=True)
class Converted:
    web: Path
    poster: Path
    milliseconds: int
    width: int
    height: int


def is_video(path: PurePath) -> bool:
    return path.suffix.lower() in SUFFIXES


def convert(source: Path, folder: Path, longest: int, span: Span | None = None) -> Converted:
    """Writes two new files into the folder. `longest` is in seconds."""
    check_size(source, MAX_BYTES)
    web = folder / f"{uuid.uuid4().hex}.mp4"
    if not span:
        check_length(source, longest)
    if not span and plays_as_it_is(source):
        repack(source, web)
    else:
        encode(source, web, span, longest)
    poster = web.with_suffix(".jpg")
    poster.write_bytes(poster_of(web))
    with opened(web) as container:
        stream = container.streams.video[0]
        return Converted(web, poster, (container.duration or 0) // 1000, stream.width, stream.height)


def check_length(source: Path, longest: int) -> None:
    """It reads the header alone."""
    with opened(source) as container:
        if (container.duration or 0) > (longest + 1) * av.time_base:
            raise too_long(longest)


def too_long(longest: int) -> FileError:
    return FileError(_("It is longer than %d seconds.") % longest)


def no_picture() -> FileError:
    return FileError(_("It has no picture that can be read."))


@contextmanager
def opened(source: Path | IO[bytes]) -> Iterator[InputContainer]:
    limits = {"max_pixels": str(MAX_PIXELS)}
    try:
        with av.open(
            f"file:{source}" if isinstance(source, Path) else source,
            "r",
            options=limits,
            container_options={"format_whitelist": CONTAINERS},
            metadata_errors="ignore",
        ) as container:
            stream = next(iter(container.streams.video), None)
            if not stream or not stream.codec_context or not 0 < stream.width * stream.height <= MAX_PIXELS:
                raise FileError(_("It has no picture that can be read, or one of over 16 million pixels."))
            stream.codec_context.options = limits
            yield container
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise
        raise FileError(_("It is not a video, or it is damaged (%s).") % error.strerror) from None


def plays_as_it_is(source: Path) -> bool:
    """Then hours of a corpus take seconds, and lose nothing."""
    with opened(source) as container:
        stream = container.streams.video[0]
        if "mp4" not in container.format.name or stream.codec_context.name != "h264" or stream.start_time:
            return False
        # Only a key frame can change the size.
        stream.codec_context.skip_frame = "NONKEY"
        sizes = set()
        for packet in container.demux(stream):
            if packet.is_discard:  # footage that a trim only hides
                return False
            for frame in packet.decode():
                sizes |= {(frame.width, frame.height), shown_size(container, frame)}
                if frame.format.name != "yuv420p" or turns(frame) or frame.interlaced_frame or is_hdr(frame):
                    return False
        return len(sizes) == 1


def new_mp4(path: Path) -> av.container.OutputContainer:
    return av.open(f"file:{path}", "w", options={"movflags": "faststart"})


def repack(source: Path, web: Path) -> None:
    with opened(source) as container, new_mp4(web) as output:
        stream = output.add_stream_from_template(container.streams.video[0])
        for packet in container.demux(video=0):
            if packet.dts is not None:
                packet.stream = stream
                output.mux(packet)


def encode(
    source: Path | IO[bytes],
    web: Path,
    span: Span | None,
    longest: int = RECORDING_SECONDS,
    preset: str = "veryfast",
) -> None:
    with opened(source) as container:
        decoded = timed_frames(container, span)
        if (opening := next(decoded, None)) is None:
            raise no_picture()
        frames = upright(container, opening, decoded)
        first = next(frames)
        fps = min(max(round(container.streams.video[0].average_rate or 25), 1), MAX_FPS)
        with new_mp4(web) as output:
            # A key frame every two seconds, so that an example starts at once.
            stream = output.add_stream(
                "libx264", fps, options={"preset": preset, "crf": "23", "g": str(2 * fps)}
            )
            stream.thread_type = "FRAME"  # faster than PyAV's default, which splits each frame
            stream.width = first.width
            stream.height = first.height
            stream.codec_context.time_base = TICK
            for tag in ("colorspace", "color_primaries", "color_trc"):
                setattr(stream.codec_context, tag, getattr(first, tag))
            for frame in chain([first], frames):
                if frame.time > longest + 1:
                    raise too_long(longest)
                frame.pict_type = av.video.frame.PictureType.NONE
                output.mux(stream.encode(frame))
            output.mux(stream.encode())


def poster_of(web: Path | IO[bytes], span: Span | None = None) -> bytes:
    """The middle picture, where a sign is most itself, as a JPEG."""
    with opened(web) as container:
        start, end = span or (0, (container.duration or 0) // 1000)
        frame = next(timed_frames(container, ((start + end) // 2, end)), None)
        if frame is None:
            container.seek(0)
            frame = next(timed_frames(container, span), None)
    if frame is None:
        raise no_picture()
    scale = min(1, POSTER_SIDE / max(frame.width, frame.height))
    jpeg = av.CodecContext.create("mjpeg", "w")
    jpeg.width = max(round(frame.width * scale), 2)
    jpeg.height = max(round(frame.height * scale), 2)
    jpeg.pix_fmt = "yuvj420p"
    jpeg.time_base = TICK
    jpeg.options = {"qmin": "5", "qmax": "5"}
    return b"".join(map(bytes, [*jpeg.encode(frame), *jpeg.encode()]))
