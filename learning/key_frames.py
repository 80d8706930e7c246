"""A sign on paper: a strip of still figures."""

import numpy as np
from django.utils.html import format_html, format_html_join

from dictionary.display.figure import draw, view_box
from recognition.motion import Motion, frames_at
from recognition.trimming import trace

# Of the trace, whose frames lie evenly along the movement. Its ends are the hands' rise and fall.
KEY_FRAMES = np.array([5, 12, 19, 26], np.float32)


def strip_of(figure: Motion) -> str:
    frames = frames_at(trace(figure), KEY_FRAMES)
    stills = (
        (place * 100, draw(Motion(1, frame[None]), f"k{place}", still=True, view=view_box(frames)))
        for place, frame in enumerate(frames)
    )
    boxes = format_html_join("", '<svg x="{}" width="96" height="96">{}</svg>', stills)
    return format_html('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 396 96">{}</svg>', boxes)
