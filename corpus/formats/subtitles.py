"""The cues of SRT and WebVTT files.

Read here, because subtitle libraries drop what looks like markup or a cue's number, as in `IX{me}`.
"""

import html
import re
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from dictionary.formats.files import FileError
from dictionary.text import plain_text, tidy

from ..models import TO_THE_END
from .transcript import Annotation

TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{2})(?:[.,](\d{1,3}))?"
TIMES = re.compile(rf"\s*{TIME}\s*-->\s*{TIME}(?:\s+\w+:\S+)*\s*")
MISTYPED_TIMES = re.compile(r"\s*[\d:.,-]+\s*-+>")
COMMENT = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
VOICE = re.compile(r"<v(?:\.[\w.]+)?\s([^<>]*)>")
MARKUP = re.compile(
    r"</?(?:[bius]|c|v|font|lang|ruby|rt)(?:\.[\w.-]+)?(?:\s[^<>]*)?>|<[\d:]+\.\d{3}>|\{\\[^{}]*\}|\{/?[biu]\}"
)
NO_CHARACTER = re.compile(r"&#\d{20,};?")  # `html.unescape` fails on a very long number
ENTITY = re.compile(r"&#?\w+;")
ROLL_MILLISECONDS = 20  # rolling captions show each finished line for an instant


@dataclass
class Cue:
    start: int
    end: int
    lines: list[str]


def read_subtitles(text: str) -> dict[str, list[Annotation]]:
    """By voice, which is empty where none is named."""
    by_voice: dict[str, list[Annotation]] = {}
    for cue in unrolled(cues_in(plain_text(text))):
        unnamed, *named = VOICE.split(" ".join(cue.lines))
        texts = {"": as_written(unnamed)} if as_written(unnamed) or not named else {}
        for voice, words in zip(map(tidy, named[::2]), named[1::2], strict=True):
            texts[voice] = f"{texts.get(voice, '')} {as_written(words)}".strip()
        for voice, words in texts.items():
            by_voice.setdefault(voice, []).append(Annotation(cue.start, cue.end, words))
    return {voice: sorted(annotations) for voice, annotations in by_voice.items()}


def header_language(text: str) -> str:
    found = re.search(r"^Language: *(\S+)", text.partition("-->")[0], re.MULTILINE)
    return found[1] if found else ""


def as_written(text: str) -> str:
    text = NO_CHARACTER.sub("\ufffd", MARKUP.sub("", text))
    return tidy(plain_text(ENTITY.sub(lambda found: html.unescape(found[0]), text)))


def cues_in(text: str) -> list[Cue]:
    lines = text.split("\n")
    is_webvtt = text.startswith("WEBVTT")
    starts: list[int] = []
    for place, line in enumerate(lines):
        # The line after a cue's times is its text, whatever it looks like.
        if starts and starts[-1] == place - 1:
            continue
        if TIMES.fullmatch(line):
            starts.append(place)
        elif MISTYPED_TIMES.match(line) and begins_a_block(lines, place):
            raise FileError(_("Line %d has a time that is not written like 00:01:02,500.") % (place + 1))
    if not starts:
        raise FileError(_("It has no subtitles, or a time that is not written like 00:01:02,500."))
    cues: list[Cue] = []
    for place, following in pairwise([*starts, len(lines)]):
        body = lines[place + 1 : following]
        if following < len(lines) and body and names_next_cue(body, len(cues) + 2, is_webvtt=is_webvtt):
            body.pop()
        cues.append(cue_of(lines[place], without_comments(body) if is_webvtt else body))
    return cues


def begins_a_block(lines: list[str], place: int) -> bool:
    """It is the first line after a blank one, or the second."""
    return place < 2 or not lines[place - 1].strip() or not lines[place - 2].strip()


def names_next_cue(body: list[str], number: int, *, is_webvtt: bool) -> bool:
    """Of the last line before a cue's times."""
    last = body[-1].strip()
    follows_blank = len(body) > 1 and not body[-2].strip()
    return (follows_blank and (is_webvtt or last.isdecimal())) or last == str(number)


def without_comments(lines: list[str]) -> list[str]:
    first, *blocks = "\n".join(lines).split("\n\n")
    return "\n".join([first, *(block for block in blocks if not COMMENT.match(block.lstrip()))]).split("\n")


def cue_of(times: str, lines: list[str]) -> Cue:
    found = TIMES.fullmatch(times)
    assert found
    start = milliseconds(*found.groups("")[:4])
    end = milliseconds(*found.groups("")[4:])
    if not start <= end < TO_THE_END:
        raise FileError(_("The subtitle “%s” ends before it starts.") % " ".join(lines).strip()[:40])
    return Cue(start, end, [line for line in lines if line.strip()])


def milliseconds(hours: str, minutes: str, seconds: str, fraction: str) -> int:
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))


def unrolled(cues: list[Cue]) -> list[Cue]:
    """Rolling captions, as YouTube saves them, repeat each line above the next."""

    def repeats(previous: Cue, cue: Cue) -> bool:
        is_adjacent = bool(previous.lines and cue.lines) and cue.start == previous.end
        return is_adjacent and as_written(cue.lines[0]) == as_written(previous.lines[-1])

    if not any(
        repeats(previous, cue) and cue.end - cue.start <= ROLL_MILLISECONDS
        for previous, cue in pairwise(cues)
    ):
        return cues
    later = [
        Cue(cue.start, cue.end, cue.lines[1:]) if repeats(previous, cue) else cue
        for previous, cue in pairwise(cues)
    ]
    return [cue for cue in [cues[0], *later] if cue.lines]
