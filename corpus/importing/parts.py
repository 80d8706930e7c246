"""A transcript's tiers as each signer's sentences and signs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from dictionary.models.lexicon import is_random_id

from ..formats.transcript import Annotation, Role, Tier, Transcript, without_suffix
from ..models import MAX_LABEL, MAX_NAME
from .linker import Link, Linker


class Timed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Token(NamedTuple):
    start: int
    end: int
    label: str
    link: Link
    timed: bool


@dataclass
class Line:
    start: int
    end: int
    texts: dict[str, str]  # by language


@dataclass
class Part:
    """One signer's share of a transcript."""

    transcript: Transcript
    signer: str
    video_name: str = ""
    tokens: list[Token] | None = None  # None where the file has no glosses for them
    sentence_tiers: list[Tier] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.transcript.name}: {self.signer}" if self.signer else self.transcript.name

    @property
    def name(self) -> str:
        curation = self.transcript.curation
        return (curation.name if curation else self.transcript.name)[:MAX_NAME]

    @property
    def media(self) -> str:
        """As its recording stores it."""
        listed = "|".join(sorted(without_suffix(each).casefold() for each in self.transcript.media))
        return (self.transcript.curation.media if self.transcript.curation else listed)[:MAX_NAME]

    def sentences(self) -> list[Annotation]:
        """In every language."""
        translated = (tier for tier in self.sentence_tiers if tier.role == Role.TRANSLATION)
        return [each for tier in translated for each in tier.annotations if each.text]


class Timeline:
    def __init__(self, spans: Sequence[Timed]) -> None:
        times = np.array([(each.start, each.end) for each in spans], np.int64).reshape(-1, 2)
        self.order = np.argsort(times[:, 0], kind="stable")
        self.starts, self.ends = times[self.order].T
        self.reach = np.maximum.accumulate(self.ends)

    def nearby(self, span: Timed) -> slice:
        return slice(self.reach.searchsorted(span.start), self.starts.searchsorted(span.end, "right"))

    def overlapping(self, span: Timed) -> int | None:
        """The place of the one that fits it best, among those that share half of the shorter of the two."""
        near = self.nearby(span)
        best = None
        closest = (0.0, 0.0)
        for place, start, end in zip(
            *(each[near].tolist() for each in (self.order, self.starts, self.ends)), strict=True
        ):
            shared = min(end, span.end) - max(start, span.start) + 1
            fit = (shared / (min(end - start, span.end - span.start) + 1), shared / (end - start + 1))
            if fit[0] >= 0.5 and fit > closest:
                best = place
                closest = fit
        return best


def parts_of(transcript: Transcript, linker: Linker, prefix: str | None) -> list[Part]:
    """`prefix` is what its vocabulary's identifiers start with here. None if they are another list's."""
    gloss_tiers = defaultdict(list)
    used = transcript.in_role(Role.GLOSS, Role.TRANSLATION, Role.SPAN)
    named = {tier.signer for tier in used} - {""}
    only = next(iter(named)) if len(named) == 1 else ""
    for tier in transcript.in_role(Role.GLOSS):
        gloss_tiers[tier.signer or only].append(tier)
    parts = {
        signer: Part(transcript, signer, tokens=tokens_of(tiers, linker, prefix))
        for signer, tiers in gloss_tiers.items()
    }
    for tier in transcript.in_role(Role.TRANSLATION, Role.SPAN):
        shares = {tier.signer or only: tier.annotations}
        if not (tier.signer or only) and len(parts) > 1:
            shares = shared_out(tier.annotations, parts)
        for signer, annotations in shares.items():
            part = parts.setdefault(signer, Part(transcript, signer))
            part.sentence_tiers.append(Tier(tier.name, annotations, tier.role, signer, tier.language))
    return list(parts.values())


def shared_out(annotations: list[Annotation], parts: dict[str, Part]) -> dict[str, list[Annotation]]:
    """One translation tier for a conversation: a sentence is that of whoever signs most in it."""
    timelines = {signer: Timeline(part.tokens or []) for signer, part in parts.items()}
    shares = defaultdict(list)
    for annotation in annotations:
        signs = {
            signer: len(timeline.starts[timeline.nearby(annotation)])
            for signer, timeline in timelines.items()
        }
        shares[max(signs, key=signs.__getitem__)].append(annotation)
    return shares


def identifier_of(annotation: Annotation, prefix: str | None) -> str:
    if is_random_id(annotation.vocabulary_id):
        return annotation.vocabulary_id
    return prefix + annotation.vocabulary_id if prefix is not None and annotation.vocabulary_id else ""


def tokens_of(tiers: list[Tier], linker: Linker, prefix: str | None) -> list[Token]:
    """A sign that is on both hands' tiers counts once."""
    tokens: list[Token] = []
    for tier in tiers:
        by_gloss = defaultdict(list)
        for token in tokens:
            by_gloss[token.link.gloss].append(token)
        other_hand = {gloss: Timeline(same) for gloss, same in by_gloss.items()}
        for annotation in tier.annotations:
            identifier = identifier_of(annotation, prefix)
            for label in (
                [annotation.text] if tier.timed else map(str.strip, annotation.text.split(tier.separator))
            ):
                link = linker.link(label[:MAX_LABEL], identifier)
                if label and (
                    link.gloss not in other_hand or other_hand[link.gloss].overlapping(annotation) is None
                ):
                    tokens.append(
                        Token(annotation.start, annotation.end, label[:MAX_LABEL], link, tier.timed)
                    )
    return sorted(tokens, key=lambda token: token.start)


def lines_of(tiers: list[Tier]) -> list[Line]:
    """Boundaries or else the fullest tier set the sentences, and the other languages join them by time."""
    lines: list[Line] = []
    for tier in sorted(tiers, key=lambda each: (each.role != Role.SPAN, -len(each.annotations))):
        timeline = Timeline(lines)
        said = [dict(line.texts) for line in lines]
        for annotation in tier.annotations:
            if not annotation.text and tier.role == Role.TRANSLATION:
                continue
            place = timeline.overlapping(annotation)
            if place is None:
                lines.append(Line(annotation.start, annotation.end, {}))
            texts = lines[-1 if place is None else place].texts
            # The same subtitles may come twice, as SRT and as WebVTT.
            is_repeated = place is not None and said[place].get(tier.language) == annotation.text
            if tier.role == Role.TRANSLATION and not is_repeated:
                texts[tier.language] = f"{texts.get(tier.language, '')} {annotation.text}".strip()
    return sorted(lines, key=lambda line: (line.start, line.end))
