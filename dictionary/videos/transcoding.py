"""Any camera's video as one that every browser plays: H.264, upright, square pixels, no sound."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.filter import Graph
from av.sidedata.sidedata import Type as SideData
from django.utils.translation import gettext as _

from ..formats.files import MB, FileError, check_size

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
LONG_SIDE = 1280
SHORT_SIDE = 720
MAX_FPS = 60
POSTER_SIDE = 480
TICK = Fraction(1, 1000)

Span = tuple[int, int]  # milliseconds


@dataclass(frozen=True)
class Converted:
    web: Path
    poster: Path
    milliseconds: int
    width: int
    height: int


def convert(source: Path, folder: Path, longest: int, span: Span | None = None) -> Converted:
    """Writes two new files into the folder. `longest` is in seconds."""
    check_size(source, MAX_BYTES)
    web = folder / f"{uuid.uuid4().hex}.mp4"
    try:
        with opened(source) as container:
            if not span and (container.duration or 0) > (longest + 1) * av.time_base:
                raise too_long(longest)
            frames = timed_frames(container, longest, span)
            if (first := next(frames, None)) is None:
                raise FileError(_("It has no picture that can be read."))
            if not span and plays_as_it_is(container, first):
                repack(source, web)
            else:
                encode(
                    upright(container, chain([first], frames), first),
                    web,
                    container.streams.video[0].average_rate,
                )
        return with_poster(web)
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise
        raise FileError(_("It is not a video, or it is damaged (%s).") % error.strerror) from None


def too_long(longest: int) -> FileError:
    return FileError(_("It is longer than %d seconds.") % longest)


def opened(source: Path) -> InputContainer:
    limits = {"max_pixels": str(MAX_PIXELS)}
    container = av.open(
        f"file:{source}",
        options=limits,
        container_options={"format_whitelist": CONTAINERS},
        metadata_errors="ignore",
    )
    stream = next(iter(container.streams.video), None)
    if not stream or not stream.codec_context or not 0 < stream.width * stream.height <= MAX_PIXELS:
        container.close()
        raise FileError(_("It has no picture that can be read, or one of over 16 million pixels."))
    stream.codec_context.options = limits
    return container


def timed_frames(container: InputContainer, longest: int, span: Span | None) -> Iterator[av.VideoFrame]:
    """Timed in milliseconds from 0, always increasing."""
    stream = container.streams.video[0]
    if span:
        container.seek(span[0] * 1000)
    origin = None
    previous = -1000.0
    for number, frame in enumerate(container.decode(stream)):
        at = 1000 * (number / float(stream.guessed_rate or 25) if frame.pts is None else frame.time)
        if span and at > span[1]:
            return
        if (span and at < span[0]) or at < previous + 0.9 * 1000 / MAX_FPS:
            continue
        origin = at if origin is None else origin
        previous = at
        if at - origin > (longest + 1) * 1000:
            raise too_long(longest)
        frame.pts = round(at - origin)
        frame.time_base = TICK
        yield frame


def turns(frame: av.VideoFrame) -> list[str]:
    """The filters that do what a phone's display matrix asks of a player."""
    matrix = frame.side_data.get(SideData.DISPLAYMATRIX)
    if matrix is None:
        return []
    (a, b, _u), (c, d, _v), _shift = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3).tolist()
    sideways = abs(b) > abs(a)
    across, down = (c, b) if sideways else (a, d)
    return ["transpose"] * sideways + ["hflip"] * (across < 0) + ["vflip"] * (down < 0)


def shown_size(container: InputContainer, frame: av.VideoFrame) -> tuple[int, int]:
    width = float(frame.width * (container.streams.video[0].sample_aspect_ratio or 1))
    scale = min(1, LONG_SIDE / max(width, frame.height), SHORT_SIDE / min(width, frame.height))
    return max(round(width * scale / 2), 1) * 2, max(round(frame.height * scale / 2), 1) * 2


def plays_as_it_is(container: InputContainer, first: av.VideoFrame) -> bool:
    """Then hours of a corpus take seconds, and lose nothing."""
    stream = container.streams.video[0]
    return (
        "mp4" in container.format.name
        and (stream.codec_context.name, first.format.name) == ("h264", "yuv420p")
        and shown_size(container, first) == (first.width, first.height)
        and not (turns(first) or first.interlaced_frame or stream.start_time)
    )


def new_mp4(path: Path) -> av.container.OutputContainer:
    return av.open(f"file:{path}", "w", options={"movflags": "faststart"})


def repack(source: Path, web: Path) -> None:
    with opened(source) as container, new_mp4(web) as output:
        stream = output.add_stream_from_template(container.streams.video[0])
        for packet in container.demux(video=0):
            if packet.dts is not None:
                packet.stream = stream
                output.mux(packet)


def upright(
    container: InputContainer, frames: Iterator[av.VideoFrame], first: av.VideoFrame
) -> Iterator[av.VideoFrame]:
    width, height = shown_size(container, first)
    graph = Graph()
    graph.threads = 1
    steps = [graph.add_buffer(width=first.width, height=first.height, format=first.format, time_base=TICK)]
    if first.interlaced_frame:
        steps.append(graph.add("yadif"))
    steps += [graph.add("scale", f"{width}:{height}:out_range=tv"), graph.add("format", "yuv420p")]
    steps += [*map(graph.add, turns(first)), graph.add("setsar", "1"), graph.add("buffersink")]
    graph.link_nodes(*steps).configure()
    for frame in chain(frames, [None]):
        graph.vpush(frame)
        try:
            while True:
                yield graph.vpull()
        except (av.BlockingIOError, av.EOFError):
            pass


def encode(frames: Iterator[av.VideoFrame], web: Path, rate: Fraction | None) -> None:
    first = next(frames)
    fps = min(max(round(rate or 25), 1), MAX_FPS)
    with new_mp4(web) as output:
        # A key frame every two seconds, so that an example starts at once.
        stream = output.add_stream(
            "libx264", fps, options={"preset": "veryfast", "crf": "23", "g": str(2 * fps)}
        )
        stream.width = first.width
        stream.height = first.height
        stream.codec_context.time_base = TICK
        for frame in chain([first], frames):
            frame.pict_type = av.video.frame.PictureType.NONE
            output.mux(stream.encode(frame))
        output.mux(stream.encode())


def with_poster(web: Path) -> Converted:
    """The poster is the middle picture, where a sign is most itself."""
    with opened(web) as container:
        length = container.duration or 0
        container.seek(length // 2)
        for frame in container.decode(video=0):
            if frame.time * av.time_base >= length // 2:
                break
    scale = min(1, POSTER_SIDE / max(frame.width, frame.height))
    jpeg = av.CodecContext.create("mjpeg", "w")
    jpeg.width, jpeg.height = max(round(frame.width * scale), 2), max(round(frame.height * scale), 2)
    jpeg.pix_fmt = "yuvj420p"
    jpeg.time_base = TICK
    jpeg.options = {"qmin": "5", "qmax": "5"}
    poster = web.with_suffix(".jpg")
    poster.write_bytes(b"".join(map(bytes, [*jpeg.encode(frame), *jpeg.encode()])))
    return Converted(web, poster, length // 1000, frame.width, frame.height)
