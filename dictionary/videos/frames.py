"""A video's frames as a player shows them: on time, upright, in proportion and in ordinary colours."""

import tempfile
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.filter import Graph
from av.sidedata.sidedata import Type as SideData

from .tone_mapping import HDR_TRANSFERS, write_lookup_table

LONG_SIDE = 1280
SHORT_SIDE = 720
MAX_FPS = 60
TICK = Fraction(1, 1000)

Span = tuple[int, int]  # milliseconds
Size = tuple[int, int]


def frames_with_times(container: InputContainer) -> Iterator[tuple[av.VideoFrame, float]]:
    """Milliseconds count from the start of the file, sound included, as annotations do."""
    stream = container.streams.video[0]
    step = 1000 / float(stream.guessed_rate or 25)
    # AVI stores only the order of decoding, which runs ahead of the pictures by a fixed delay.
    is_avi = container.format.name == "avi"
    origin = None if is_avi else (container.start_time or 0) / 1000
    time = -step
    for frame in container.decode(stream):
        ticks = frame.dts if is_avi else frame.pts
        if ticks is None or stream.time_base is None:
            time += step
        else:
            time = float(1000 * ticks * stream.time_base)
            origin = time if origin is None else origin
            time -= origin
        yield frame, time


def timed_frames(container: InputContainer, span: Span | None) -> Iterator[av.VideoFrame]:
    """Timed in milliseconds from 0, always increasing. A picture that starts late is held until then."""
    start, end = span or (0, np.inf)
    if start:
        container.seek(start * 1000 + (container.start_time or 0))
    previous = None
    on_screen = None
    for frame, time in frames_with_times(container):
        if round(time) < start:
            on_screen = frame
        elif round(time) >= end:
            if previous is None and on_screen:
                yield at(on_screen, 0)
            return
        elif previous is None or time >= previous + 0.9 * 1000 / MAX_FPS:
            yield at(frame, 0 if previous is None else round(time - start))
            previous = time


def at(frame: av.VideoFrame, milliseconds: int) -> av.VideoFrame:
    frame.pts = milliseconds
    frame.time_base = TICK
    return frame


def turns(frame: av.VideoFrame) -> list[str]:
    """The filters that do what a phone's display matrix asks of a player."""
    matrix = frame.side_data.get(SideData.DISPLAYMATRIX)
    if matrix is None:
        return []
    (a, b, _u), (c, d, _v), _shift = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3).tolist()
    sideways = abs(b) > abs(a)
    across, down = (c, b) if sideways else (a, d)
    return ["transpose"] * sideways + ["hflip"] * (across < 0) + ["vflip"] * (down < 0)


def is_hdr(frame: av.VideoFrame) -> bool:
    return frame.color_trc in HDR_TRANSFERS


def shown_size(container: InputContainer, frame: av.VideoFrame, within: Size | None = None) -> Size:
    """With square pixels. It is as large as fits `within`, or else at most 720p."""
    width = float(frame.width * (container.streams.video[0].sample_aspect_ratio or 1))
    if within:
        scale = min(within[0] / width, within[1] / frame.height)
    else:
        scale = min(1, LONG_SIDE / max(width, frame.height), SHORT_SIDE / min(width, frame.height))
    return max(round(width * scale / 2), 1) * 2, max(round(frame.height * scale / 2), 1) * 2


def upright(
    container: InputContainer, first: av.VideoFrame, others: Iterator[av.VideoFrame]
) -> Iterator[av.VideoFrame]:
    """Where the size changes, as when a phone is turned, the picture gets black bars."""
    canvas = shown_size(container, first)
    for _shape, group in groupby(
        chain([first], others), lambda each: (each.width, each.height, each.format.name)
    ):
        opening = next(group)
        is_first = opening is first
        size = canvas if is_first else shown_size(container, opening, canvas)
        graph = filter_graph(opening, size, canvas, turns(first))
        for frame in chain([opening], group, [None]):
            graph.vpush(frame)
            try:
                while True:
                    yield graph.vpull()
            except (av.BlockingIOError, av.EOFError):
                pass


def filter_graph(frame: av.VideoFrame, size: Size, canvas: Size, turning: list[str]) -> Graph:
    graph = Graph()
    graph.threads = 1
    steps = [
        graph.add(
            "buffer",
            video_size=f"{frame.width}x{frame.height}",
            pix_fmt=frame.format.name,
            time_base=str(TICK),
            colorspace=str(frame.colorspace),
            range=str(frame.color_range),
        )
    ]
    if frame.interlaced_frame:
        steps.append(graph.add("yadif"))
    with tempfile.TemporaryDirectory() as folder:
        if is_hdr(frame):
            table = write_lookup_table(Path(folder, "colours.cube"), frame.color_trc)
            steps += [
                graph.add("scale", f"{size[0]}:{size[1]}"),
                graph.add("format", "gbrp10le"),
                graph.add("lut3d", file=str(table)),
                graph.add("setparams", "color_primaries=bt709:color_trc=bt709"),
                graph.add("scale", "out_color_matrix=bt709:out_range=tv"),
            ]
        else:
            steps.append(graph.add("scale", f"{size[0]}:{size[1]}:out_range=tv"))
        steps.append(graph.add("format", "yuv420p"))
        if size != canvas:
            steps.append(graph.add("pad", f"{canvas[0]}:{canvas[1]}:-1:-1"))
        steps += [*map(graph.add, turning), graph.add("setsar", "1"), graph.add("buffersink")]
        graph.link_nodes(*steps).configure()
    return graph
