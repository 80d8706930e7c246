"""A picture for each value of the vocabulary, all in one SVG file that browsers keep."""

import hashlib
from functools import cache
from typing import Any

from django.urls import reverse

from recognition.form.vocabulary import UNITS

from .handshape import draw_hand

SHOULDERS = 50  # where they lie in a 100 by 100 picture
WIDTH = 38  # of the shoulders
FRONT = (
    '<path d="M29 100V60q0-11 12-12h18q12 1 12 12v40z" fill="#8fa9bd"/><path d="M45 40h10v10H45z" fill="#c9d5de"/>'
    '<ellipse cx="50" cy="27" rx="12" ry="15" fill="#c9d5de" stroke="#55687a"/>'
    '<path d="M45 26h.1M55 26h.1M47 34h6" stroke="#2b3945" stroke-width="2.5"/>'
)
PROFILE = (
    '<path d="M8 100V60q0-13 13-13t13 13v40z" fill="#8fa9bd"/>'
    '<path d="M22 12q13 0 13 13l4 6-5 1q0 11-12 11T9 27 22 12" fill="#c9d5de" stroke="#55687a"/>'
    '<path d="M29 25h.1" stroke="#2b3945" stroke-width="3"/>'
)
MARK = 'fill="#ff8f80" fill-opacity=".75" stroke="#a31515" stroke-width="3"'
LINE = 'fill="none" stroke="#0b5cad" stroke-width="6"'


def hand(x: float, y: float, degrees: int = 0) -> str:
    fingers = "M-5 0l-3-13M-1-2l-1-15M3-2l2-14M6 1l5-10M-4 6l-10-5"
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) rotate({degrees})"><path d="{fingers}" stroke="#1d2730" stroke-width="5.5"/>'
        f'<circle cy="3" r="8" fill="#fff3e2" stroke="#1d2730"/><path d="{fingers}" stroke="#fff3e2" stroke-width="3.3"/></g>'
    )


def arm(points: str) -> str:
    return f'<path d="M{points}" fill="none" stroke="#3a6f92" stroke-width="9"/>'


def spot(x: float, y: float, radius: int = 8) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" {MARK}/>'


def arrow(line: str, *tips: tuple[int, int, int]) -> str:
    """Each tip is where it lies, and its direction in degrees."""
    heads = "".join(
        f'<path d="m-10-9 10 9-10 9" transform="translate({x} {y}) rotate({turn})"/>' for x, y, turn in tips
    )
    return f'<g {LINE}><path d="M{line}"/>{heads}</g>'


def palm_facing(body: str, x: int, y: int, degrees: int) -> str:
    edge = '<path d="M0-17v34" stroke="#1d2730" stroke-width="12"/><path d="M0-17v34" stroke="#fff3e2" stroke-width="9"/>'
    return (
        f'{body}<g transform="translate({x} {y}) rotate({degrees})">{edge}{arrow("10 0h20", (30, 0, 0))}</g>'
    )


CROSSED_ARM = FRONT + arm("69 55l9 30H42") + hand(33, 85, -90)
PICTURES = {
    "hands": {
        "1": FRONT + arm("31 55 17 80V58") + hand(17, 50),
        "2": FRONT
        + arm("31 55 17 80V58M69 55l14 25V58")
        + hand(17, 50)
        + f'<g transform="matrix(-1 0 0 1 100 0)">{hand(17, 50)}</g>',
    },
    "area": {
        "head": FRONT + f'<circle cx="50" cy="27" r="21" {MARK}/>',
        "body": FRONT + f'<rect x="31" y="47" width="38" height="48" rx="10" {MARK}/>',
        "arm": CROSSED_ARM + f'<path d="M66 50h14l6 42H46V78h24z" {MARK}/>',
        "hand": CROSSED_ARM + spot(29, 83, 15),
        "neutral": PROFILE + f'<ellipse cx="70" cy="66" rx="23" ry="25" {MARK} stroke-dasharray="5 6"/>',
    },
    "orientation": {
        "up": palm_facing(PROFILE, 68, 76, -90),
        "down": palm_facing(PROFILE, 68, 55, 90),
        "back": palm_facing(PROFILE, 78, 64, 180),
        "forward": palm_facing(PROFILE, 58, 64, 0),
        "in": palm_facing(FRONT, 17, 72, 0),
        "out": palm_facing(FRONT, 38, 72, 180),
    },
    "movement": {
        "none": '<circle cx="50" cy="50" r="11" fill="#0b5cad"/>',
        "straight": arrow("15 50h70", (85, 50, 0)),
        "curved": arrow("14 68Q50 5 86 68", (86, 68, 60)),
        "circle": arrow("76 66A30 30 0 1 1 76 35", (77, 37, 55)),
        "zigzag": arrow("20 20h56L24 74h58", (82, 74, 0)),
        "back-and-forth": arrow("14 50h72", (86, 50, 0), (14, 50, 180)),
        "cross": arrow("50 14v72M14 46h72", (50, 86, 90), (86, 46, 0)),
    },
    "end_movement": {
        "once": arrow("25 50h50", (75, 50, 0)),
        "repeated": arrow("25 32h50M25 68h50", (75, 32, 0), (75, 68, 0)),
        "twist": hand(50, 40) + arrow("22 58C5 86 95 86 80 58", (79, 56, -115)),
    },
}


def picture(unit: str, name: str, about: dict[str, Any]) -> str:
    if unit == "handshape":
        return draw_hand(about)
    if unit == "height":
        return FRONT + spot(50, SHOULDERS + about["at"] * WIDTH, 6)
    if unit == "side":
        return FRONT + spot(50 - about["at"] * WIDTH * 1.2, 68)  # the signer's right is on the picture's left
    if unit == "depth":
        return PROFILE + spot(44 + about["at"] * 22, 66)
    return PICTURES[unit][name]


@cache
def sprite() -> str:
    symbols = "".join(
        f'<symbol id="{unit.name}-{name}" viewBox="0 0 100 100" stroke-linecap="round" stroke-linejoin="round">{picture(unit.name, name, about)}</symbol>'
        for unit in UNITS.values()
        for name, about in unit.values.items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'


@cache
def sprite_url() -> str:
    return reverse("form-pictures", args=[hashlib.sha256(sprite().encode()).hexdigest()[:10]])
