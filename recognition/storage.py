"""Clips, motions and vectors as the bytes that a site keeps. Later releases must still read these."""

import io
import zlib

import numpy as np

from .clip import Clip
from .landmarks import MOTION_POINTS, Floats
from .motion import Motion, unit

Stored = bytes | memoryview
FIGURE_GRID = 256  # positions per shoulder width


def clip_to_bytes(clip: Clip) -> bytes:
    content = io.BytesIO()
    np.savez_compressed(content, size=[clip.width, clip.height], seconds=clip.seconds, points=clip.points)
    return content.getvalue()


def clip_from_bytes(content: Stored) -> Clip:
    with np.load(io.BytesIO(content)) as arrays:
        width, height = arrays["size"].tolist()
        return Clip(width, height, arrays["seconds"], arrays["points"])


def motion_to_bytes(motion: Motion) -> bytes:
    """The frame rate, then the points, as deflated little-endian halves."""
    # On a grid, and each point's path in one run, the numbers deflate to half the size.
    paths = (motion.points * FIGURE_GRID).round().transpose(1, 2, 0) / FIGURE_GRID
    return zlib.compress(np.append(motion.fps, paths).astype("<f2").tobytes())


def motion_from_bytes(content: Stored) -> Motion:
    values = np.frombuffer(zlib.decompress(content), "<f2").astype(np.float32)
    return Motion(float(values[0]), values[1:].reshape(MOTION_POINTS, 3, -1).transpose(2, 0, 1).copy())


def vectors_to_bytes(vectors: Floats) -> bytes:
    """Only a vector's direction matters, and a signed byte per value keeps it."""
    return (vectors * 127 / np.abs(vectors).max(-1, keepdims=True)).round().astype(np.int8).tobytes()


def vectors_from_bytes(content: Stored, size: int) -> Floats:
    return unit(np.frombuffer(content, np.int8).reshape(-1, size).astype(np.float32))
