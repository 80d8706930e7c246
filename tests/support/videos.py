"""Small made-up videos: grey, with a white top left corner that shows which way up they are."""

import io
from fractions import Fraction

import av
import numpy as np


def made_video(path, *, seconds=1, shade=60, size=(96, 64), codec="libx264", pixel=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    picture = np.full((size[1], size[0], 3), shade, np.uint8)
    picture[:20, :20] = 255
    with av.open(f"file:{path}", "w") as output:
        stream = output.add_stream(codec, 10)
        stream.width, stream.height = size
        stream.codec_context.sample_aspect_ratio = Fraction(pixel)
        for _frame in range(round(seconds * 10)):
            output.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
        output.mux(stream.encode())
    return path


def first_picture(path):
    with av.open(path) as container:
        return next(container.decode(video=0)).to_ndarray(format="gray")


SHADE_STEP = 12


def counting_video(path, *, seconds, mark=0):
    """Its shade tells the second, up to 20. Another `mark` makes another file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(f"file:{path}", "w") as output:
        output.metadata["title"] = str(mark)
        stream = output.add_stream("libx264", 10)
        stream.width, stream.height = 32, 32
        for frame in range(seconds * 10):
            picture = np.full((32, 32, 3), frame // 10 * SHADE_STEP, np.uint8)
            output.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
        output.mux(stream.encode())
    return path


def seconds_shown(content):
    """Of a counting video, or of a poster of one."""
    with av.open(io.BytesIO(content)) as container:
        return {
            round(frame.to_ndarray(format="rgb24").mean() / SHADE_STEP) for frame in container.decode(video=0)
        }


def frames_of(path, **options):
    with av.open(path, options=options) as container:
        return list(container.decode(video=0))
