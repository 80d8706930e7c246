"""A clip: the landmarks of a few seconds of signing, as the tracker saw them."""

import json
import re
from dataclasses import dataclass
from math import nan
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from .landmarks import CLIP_PARTS, CLIP_POINTS, FULL_POSE_POINTS, HAND_POINTS, POSE_POINTS, Floats

MAX_BYTES = 12_000_000
MAX_FRAMES = 3_700  # a minute at 60 frames a second
MAX_SECONDS = 62
MAX_SIDE = 16_384
# Holistic guesses points outside the picture, but never this many pictures away.
MAX_COORDINATE = 50

Side = Annotated[float, msgspec.Meta(ge=1, le=MAX_SIDE)]


class Point(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    x: float
    y: float
    z: float = nan


class Frame(msgspec.Struct, gc=False):
    t: float
    pose: list[Point | None] | None = None
    left_hand: list[Point | None] | None = None
    right_hand: list[Point | None] | None = None


class Document(msgspec.Struct):
    width: Side
    height: Side
    frames: list[Frame]


MISSING_POINT = Point(nan, nan)
# A point in MessagePack: an array's mark, then each number after a mark of its own.
PACKED_POINT = np.dtype([("mark", "u1"), ("axes", [("mark", "u1"), ("value", ">f8")], 3)])


class ClipError(ValueError):
    """A clip that cannot be used. `code` names the cause for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type["ClipError"], tuple[str, str]]:
        return ClipError, (self.code, str(self))


@dataclass(frozen=True)
class Clip:
    width: float
    height: float
    seconds: Floats  # (frames,), increasing from 0
    points: Floats  # (frames, 65, 3) in image coordinates, NaN where missing
    origin: float = 0  # the first frame's own time, in milliseconds


def parse_clip(body: bytes) -> Clip:
    """A clip from a request, which JSON's standard makes UTF-8."""
    check_size(len(body))
    try:
        return clip_of(msgspec.json.decode(body, type=Document))
    except msgspec.ValidationError as error:
        raise malformed(cause_of(error)) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise malformed(f"The clip is not valid JSON: {error}.") from None


def read_clip(path: Path) -> Clip:
    """A clip from a file, in any of the encodings that editors save JSON in."""
    check_size(path.stat().st_size)
    try:
        # Python writes a missing number as NaN, which JSON's standard lacks.
        document = msgspec.convert(json.loads(path.read_bytes(), parse_int=float), Document)
    except msgspec.ValidationError as error:
        raise malformed(cause_of(error)) from None
    except (ValueError, RecursionError) as error:
        raise malformed(f"The clip is not valid JSON: {error}.") from None
    return clip_of(document)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ClipError("too_large", f"The clip is larger than {MAX_BYTES // 1_000_000} MB.")


def clip_of(document: Document) -> Clip:
    frames = document.frames
    if not frames:
        raise ClipError("empty", "The clip has no frames.")
    if len(frames) > MAX_FRAMES:
        raise ClipError("too_large", f"The clip has more than {MAX_FRAMES} frames.")
    seconds = seconds_of(frames)
    points = np.full((len(frames), CLIP_POINTS, 3), np.nan, np.float32)
    for part, place in CLIP_PARTS.items():
        lists = [getattr(frame, part) for frame in frames]
        if found := [number for number, each in enumerate(lists) if each is not None]:
            points[found, place] = part_points(part, [lists[number] for number in found])
    return Clip(document.width, document.height, seconds, points, frames[0].t)


def clip_from_array(width: float, height: float, fps: float, points: Floats) -> Clip:
    """Evenly spaced frames from another program's file, held to the limits of any clip."""
    if not (min(width, height) >= 1 and 1 <= fps <= MAX_FRAMES):
        raise malformed("It gives no picture size or no frame rate.")
    if not len(points):
        raise ClipError("empty", "The clip has no frames.")
    if len(points) > min(MAX_FRAMES, MAX_SECONDS * fps):
        raise ClipError("too_large", f"The clip is longer than {MAX_SECONDS} seconds or {MAX_FRAMES} frames.")
    if (np.abs(points) > MAX_COORDINATE).any():
        raise malformed("Its points lie far outside its picture.")
    points[np.isnan(points[..., 0] + points[..., 1])] = np.nan
    return Clip(width, height, np.arange(len(points), dtype=np.float32) / np.float32(fps), points)


def write_clip(clip: Clip) -> bytes:
    def written(part: Floats) -> list[list[float] | None] | None:
        rows = part.astype(float).round(5).tolist()
        points = [None if x != x else [x, y] if z != z else [x, y, z] for x, y, z in rows]
        return points if any(points) else None

    frames = [
        {"t": round(float(second) * 1000, 2)}
        | {part: written(frame[place]) for part, place in CLIP_PARTS.items()}
        for second, frame in zip(clip.seconds, clip.points, strict=True)
    ]
    return msgspec.json.encode({"width": float(clip.width), "height": float(clip.height), "frames": frames})


def malformed(message: str) -> ClipError:
    return ClipError("malformed", message)


def cause_of(error: msgspec.ValidationError) -> str:
    """The rule that was broken, found by the place that msgspec names."""
    text = str(error)
    if found := re.search(r"`\$\.frames\[\d+]\.(pose|\w+_hand)(\[?)", text):
        part, in_point = found.groups()
        if in_point:
            return f"A point of {part} must be null, [x, y] or [x, y, z], in numbers."
        return f"{part} must be null or a list of points."
    if found := re.search(r"`\$\.frames\[(\d+)", text):
        return f"Frame {found[1]} must be an object with a time t in milliseconds."
    if found := re.search(r"(width|height)`", text):
        return f"{found[1]} must be a number of pixels from 1 to {MAX_SIDE}."
    return "A clip is an object with width, height and a list of frames."


def seconds_of(frames: list[Frame]) -> Floats:
    elapsed = [frame.t - frames[0].t for frame in frames]
    if max(elapsed) > MAX_SECONDS * 1000:
        raise ClipError("too_large", f"The clip is longer than {MAX_SECONDS} seconds.")
    seconds = (np.array(elapsed, float).clip(-1) / 1000).astype(np.float32)
    stalled = np.flatnonzero(~(np.diff(seconds, prepend=-1) > 0))
    if stalled.size:
        raise malformed(f"t must increase, and does not at frame {stalled[0]}.")
    return seconds


def part_points(part: str, lists: list[list[Point | None]]) -> Floats:
    """One part's points in the frames that have it: (frames, points, 3)."""
    count = POSE_POINTS if part == "pose" else HAND_POINTS
    counts = {count, FULL_POSE_POINTS} if part == "pose" else {count}
    if not set(map(len, lists)) <= counts:
        allowed = " or ".join(map(str, sorted(counts)))
        raise malformed(f"{part} must be null or a list of {allowed} points.")
    points = [point or MISSING_POINT for frame in lists for point in frame[:count]]
    # Packing moves the numbers in C. Reading them one by one would take longer than the network does.
    packed = msgspec.msgpack.encode(points)[-len(points) * PACKED_POINT.itemsize :]
    values = np.frombuffer(packed, PACKED_POINT)["axes"]["value"].astype(float).reshape(len(lists), count, 3)
    if (np.abs(values) > MAX_COORDINATE).any():
        raise malformed(f"Points of {part} must be fractions of the picture's size, not pixels.")
    values[np.isnan(values[..., 0] + values[..., 1])] = np.nan
    return values.astype(np.float32)
