"""SRT and WebVTT. A file is one tier; files whose names differ only by language or kind share a video."""

import html
import re
from pathlib import Path

import pysubs2
from django.utils.translation import gettext as _

from dictionary.formats.files import FileError, read_text
from dictionary.formats.languages import language_code
from dictionary.text import plain_text, tidy

from ..models import TO_THE_END
from .transcript import Annotation, Role, Tier, Transcript

SUFFIXES = (".srt", ".vtt")
LANGUAGE = re.compile(r"\.([a-z]{2}(?:-[a-z]{2})?)$", re.IGNORECASE)
KIND = re.compile(r"(?:^|[-_. ]+)(?:(?P<gloss>signs?|gloss(?:es)?)|sentences?|translations?)$", re.IGNORECASE)
VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^<>]*)>")
TAG = re.compile(r"</?(?:[a-zA-Z]+(?:\.[\w.-]+)?(?: [^<>]*)?|[\d:.]+)>")
NO_CHARACTER = re.compile(r"&#\d{20,};?")  # `html.unescape` fails on a very long number
FEW_CUES = 5


def read_subtitles(path: Path) -> Transcript:
    events = cues_in(plain_text(read_text(path)))
    name = tidy(path.stem)
    language = ""
    if (ending := LANGUAGE.search(name)) and (language := language_code(ending[1])):
        name = name[: ending.start()]
    kind = KIND.search(name)
    by_signer: dict[str, list[Annotation]] = {}
    for event in events:
        if not event.start <= event.end < TO_THE_END:
            raise FileError(_("The subtitle “%s” ends before it starts.") % event.plaintext[:40])
        voice = VOICE.search(event.text)
        text = tidy(html.unescape(NO_CHARACTER.sub("\ufffd", TAG.sub("", event.plaintext))))
        by_signer.setdefault(tidy(voice[1]) if voice else "", []).append(
            Annotation(event.start, event.end, plain_text(text))
        )
    texts = [annotation.text for annotations in by_signer.values() for annotation in annotations]
    single_words = sum(
        " " not in text and (text.isascii() or len(text) < 5 or text[-1].isalpha()) for text in texts
    )
    looks_glossed = single_words > 0.7 * len(texts) and (len(texts) > FEW_CUES or "".join(texts).isupper())
    role = Role.GLOSS if (kind["gloss"] if kind else looks_glossed) else Role.TRANSLATION
    tiers = [
        Tier(path.name, sorted(annotations), role, signer, language)
        for signer, annotations in by_signer.items()
    ]
    return Transcript((name[: kind.start()] if kind else name) or tidy(path.resolve().parent.name), tiers)


def cues_in(text: str) -> list[pysubs2.SSAEvent]:
    kind = "vtt" if text.startswith("WEBVTT") else "srt"
    if kind == "vtt":
        # The library takes a cue's name or a comment for the end of the cue before it.
        blocks = [block for block in re.split(r"\n[ \t]*\n", text) if "-->" in block]
        text = "\n\n".join(block[block.rfind("\n", 0, block.index("-->")) + 1 :] for block in blocks)
    events = pysubs2.SSAFile.from_string(f"{text}\n\n", kind, keep_html_tags=True).events
    # It also takes a line with a mistyped time for text.
    if not events or len(events) != sum(
        bool(re.match(r"\s*[\d:.,]+\s*-->", line)) for line in text.splitlines()
    ):
        raise FileError(_("It has no subtitles, or a time that is not written like 00:01:02,500."))
    return events
