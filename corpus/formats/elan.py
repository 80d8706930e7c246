"""ELAN's annotation files, versions 2.7 to 3.0.

Read as plain XML: pympi fails on reference tiers and on time slots that have no value.
"""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from django.utils import timezone
from django.utils.translation import gettext as _

from dictionary.formats.ecv import SCHEMA
from dictionary.formats.files import FileError, read_xml
from dictionary.formats.languages import iso_639_3, language_code
from dictionary.text import plain_text, tidy

from ..models import TO_THE_END
from .curation import CURATION, read_curation, write_curation
from .transcript import Annotation, Tier, Transcript

Span = tuple[int, int]


def read_elan(path: Path) -> Transcript:
    root = read_xml(path)
    if root.tag != "ANNOTATION_DOCUMENT":
        raise FileError(_("It is not an ELAN file."))
    spans = spans_in(root)
    kinds = {each.get("LINGUISTIC_TYPE_ID"): each.get("CONSTRAINTS") for each in root.iter("LINGUISTIC_TYPE")}
    participants = {tier.get("TIER_ID"): tier.get("PARTICIPANT", "") for tier in root.iterfind("TIER")}
    tiers = []
    for tier in root.iterfind("TIER"):
        annotations = [
            Annotation(
                *spans[each.get("ANNOTATION_ID", "")],
                tidy(plain_text(each.findtext("ANNOTATION_VALUE", ""))),
                each.get("CVE_REF", ""),
            )
            for each in tier.iterfind("ANNOTATION/*")
        ]
        is_twin = kinds.get(tier.get("LINGUISTIC_TYPE_REF")) == "Symbolic_Association"
        tiers.append(
            Tier(
                tier.get("TIER_ID", ""),
                sorted(annotations),
                signer=tidy(tier.get("PARTICIPANT") or participants.get(tier.get("PARENT_REF"), "")),
                language=language_code(tier.get("LANG_REF", "")),
                twin_of=tier.get("PARENT_REF", "") if is_twin else "",
            )
        )
    media = {
        # Only the file's name: the rest is somebody's own disk, or a site that must not be called.
        tidy(
            plain_text(unquote(each.get("MEDIA_URL", "")).replace("\\", "/").rpartition("/")[2])
        ): milliseconds(each.get("TIME_ORIGIN", "0"))
        for each in root.iter("MEDIA_DESCRIPTOR")
        if each.get("MEDIA_URL") and not each.get("MIME_TYPE", "").startswith("audio")
    }
    credit = {
        "source": tidy(root.findtext("HEADER/PROPERTY[@NAME='source']", "")),
        "licence": tidy(root.findtext("LICENSE", "")),
    }
    curation = read_curation(root.findtext(f"HEADER/PROPERTY[@NAME='{CURATION}']", "").strip())
    filled = [tier for tier in tiers if tier.annotations]
    return Transcript(tidy(path.stem), filled, media, credit, curation, path)


def milliseconds(text: str) -> int:
    if not (text.strip().removeprefix("-").isdecimal() and len(text) < 11 and abs(int(text)) < TO_THE_END):
        raise FileError(_("“%s” is not a time in milliseconds.") % text[:20])
    return int(text)


def spans_in(root: Element) -> dict[str, Span]:
    """Each annotation's time, by its id."""
    slots = slot_times(root)
    try:
        spans = {
            each.get("ANNOTATION_ID", ""): tuple(
                sorted(slots[each.get(f"TIME_SLOT_REF{end}", "")] for end in (1, 2))
            )
            for each in root.iter("ALIGNABLE_ANNOTATION")
        }
    except KeyError as error:
        raise FileError(_("It is damaged: it has no time slot %s.") % error) from None
    children = defaultdict(list)
    for tier in root.iterfind("TIER"):
        siblings = defaultdict(list)
        for each in tier.iterfind("ANNOTATION/REF_ANNOTATION"):
            siblings[each.get("ANNOTATION_REF", "")].append(each.get("ANNOTATION_ID", ""))
        for parent, ids in siblings.items():
            children[parent].append(ids)
    timed = list(spans)
    for parent in timed:
        start, end = spans[parent]
        for ids in children.pop(parent, ()):
            # Several under one parent divide it, and have no times of their own.
            cuts = [start + (end - start) * place // len(ids) for place in range(len(ids) + 1)]
            spans.update(zip(ids, pairwise(cuts), strict=True))
            timed += ids
    if any(each.get("ANNOTATION_ID", "") not in spans for each in root.iterfind("TIER/ANNOTATION/*")):
        raise FileError(_("It is damaged: an annotation refers to one that is not there."))
    return {name: (span[0], span[1]) for name, span in spans.items()}


def slot_times(root: Element) -> dict[str, int]:
    """A slot without a value lies evenly between the ones before and after it on its tier."""
    slots = {each.get("TIME_SLOT_ID", ""): each.get("TIME_VALUE") for each in root.iter("TIME_SLOT")}
    times = {name: max(milliseconds(value), 0) for name, value in slots.items() if value is not None}
    for tier in root.iterfind("TIER"):
        following = {
            each.get("TIME_SLOT_REF1", ""): each.get("TIME_SLOT_REF2", "")
            for each in tier.iter("ALIGNABLE_ANNOTATION")
        }
        for first in [slot for slot in following if slot in times]:
            run = [first, following.pop(first)]
            while run[-1] not in times and run[-1] in following:
                run.append(following.pop(run[-1]))
            if run[-1] in times:
                for place, slot in enumerate(run[1:-1], 1):
                    times[slot] = times[first] + (times[run[-1]] - times[first]) * place // (len(run) - 1)
    latest = 0
    for name in slots:
        latest = times.setdefault(name, latest)
    return times


def write_elan(transcript: Transcript) -> bytes:
    """A tier's annotations must not overlap."""
    today = timezone.now().isoformat(timespec="seconds")
    root = Element(
        "ANNOTATION_DOCUMENT", {"AUTHOR": "", "DATE": today, "FORMAT": "3.0", "VERSION": "3.0"} | SCHEMA
    )
    if transcript.credit.get("licence"):
        SubElement(root, "LICENSE").text = plain_text(transcript.credit["licence"])
    header = SubElement(root, "HEADER", TIME_UNITS="milliseconds")
    order = SubElement(root, "TIME_ORDER")
    for name, offset in transcript.media.items():
        url = f"./{quote(name)}"
        SubElement(
            header,
            "MEDIA_DESCRIPTOR",
            MEDIA_URL=url,
            RELATIVE_MEDIA_URL=url,
            MIME_TYPE="video/*",
            TIME_ORIGIN=str(offset),
        )
    SubElement(header, "PROPERTY", NAME="source").text = plain_text(transcript.credit.get("source", ""))
    if transcript.curation:
        SubElement(header, "PROPERTY", NAME=CURATION).text = write_curation(transcript.curation)
    for tier in transcript.tiers:
        element = SubElement(
            root, "TIER", TIER_ID=tier.name, LINGUISTIC_TYPE_REF="timed", PARTICIPANT=plain_text(tier.signer)
        )
        if tier.language:
            element.set("LANG_REF", iso_639_3(tier.language))
        for annotation in tier.annotations:
            written = SubElement(
                SubElement(element, "ANNOTATION"),
                "ALIGNABLE_ANNOTATION",
                ANNOTATION_ID=f"a{len(order) // 2 + 1}",
            )
            for end, time in enumerate(annotation[:2], 1):
                written.set(f"TIME_SLOT_REF{end}", f"ts{len(order) + 1}")
                SubElement(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{len(order) + 1}", TIME_VALUE=str(time))
            if annotation.vocabulary_id:
                written.set("CVE_REF", annotation.vocabulary_id)
            SubElement(written, "ANNOTATION_VALUE").text = plain_text(annotation.text)
    order[:] = sorted(order, key=lambda slot: int(slot.attrib["TIME_VALUE"]))
    SubElement(root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID="timed", TIME_ALIGNABLE="true")
    for code in sorted({iso_639_3(tier.language) for tier in transcript.tiers if tier.language}):
        SubElement(root, "LANGUAGE", LANG_ID=code)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))
