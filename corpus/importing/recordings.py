"""One signer's part of a file into the database, as a new recording or over the one that it corrects."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, TypeVar

from django.db import models, transaction
from django.db.models import Q

from dictionary.editing.glosses import Glosses
from dictionary.models import Dictionary

from ..formats.transcript import Annotation, Role, Tier, without_suffix
from ..models import MAX_NAME, Occurrence, Recording, Sentence, Wording
from .corrections import Mark, pair_up
from .parts import Part, Timeline, Token, lines_of

Row = TypeVar("Row", bound=models.Model)
FEW = 3
MIN_LIKENESS = 0.5


@transaction.atomic
def store(
    dictionary: Dictionary, part: Part, glosses: Glosses, taken: set[int], **fields: Any
) -> tuple[Recording, bool]:
    """`taken` are the recordings that this import has already written. Also returns whether it is new."""
    dictionary.lock()
    transcript = part.transcript
    name = transcript.name[:MAX_NAME]
    media = "|".join(sorted(without_suffix(each).casefold() for each in transcript.media))[:MAX_NAME]
    earlier = corrected(dictionary, part, name, media, taken)
    recording = earlier or Recording(dictionary=dictionary, published=fields["published"])
    recording.name = name
    recording.media = media
    recording.signer = part.signer or recording.signer
    if not recording.video_id or part.video_name in transcript.media:
        recording.video_name = part.video_name[:MAX_NAME]
        recording.offset = transcript.media.get(part.video_name) or recording.offset
    for each in ("source", "licence"):
        limit = Recording._meta.get_field(each).max_length  # type: ignore[union-attr]
        setattr(
            recording,
            each,
            (fields[each] or getattr(recording, each) or transcript.credit.get(each, ""))[:limit],
        )
    recording.save()
    if part.sentence_tiers:
        store_sentences(recording, part.sentence_tiers)
    stored = list(recording.occurrences.order_by("position"))
    before = {each.pk: dict(vars(each)) for each in stored}
    occurrences = stored if part.tokens is None else relinked(recording, stored, part.tokens, glosses)
    put_in_sentences(recording, occurrences)
    recording.occurrences.filter(pk__in=before.keys() - {each.pk for each in occurrences}).delete()
    upsert(Occurrence, [each for each in occurrences if vars(each) != before.get(each.pk)])
    return recording, not earlier


def upsert(model: type[Row], rows: list[Row]) -> None:
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def corrected(dictionary: Dictionary, part: Part, name: str, media: str, taken: set[int]) -> Recording | None:
    """Names alone do not decide: files are renamed, and two sessions may each have an `annotations.eaf`."""
    named = dictionary.recordings.filter(Q(name=name) | Q(media=media) if media else Q(name=name))

    def is_it(recording: Recording) -> bool:
        if recording.signer and part.signer and recording.signer != part.signer:
            # A signer's code was corrected. In a table, two signers may well sign the same sentence.
            is_timed = any(tier.timed for tier in part.transcript.tiers)
            return (
                is_timed and recording.media == media and (likeness_of(recording, part) or 0) >= MIN_LIKENESS
            )
        if media and recording.media == media:
            return recording.name == name or overlaps(recording, part)
        likeness = likeness_of(recording, part)
        return (recording.media == media and likeness != 0) or (likeness or 0) >= MIN_LIKENESS

    candidates = sorted(named, key=lambda each: (each.signer != part.signer, each.name != name))
    return next((each for each in candidates if each.pk not in taken and is_it(each)), None)


def overlaps(recording: Recording, part: Part) -> bool:
    """Two files may each annotate a stretch of one video."""
    spans = [*(part.tokens or ()), *(each for tier in part.sentence_tiers for each in tier.annotations)]
    within = {
        "start__lt": max((each.end for each in spans), default=0),
        "end__gt": min((each.start for each in spans), default=0),
    }
    return recording.occurrences.filter(**within).exists() or recording.sentences.filter(**within).exists()


def likeness_of(recording: Recording, part: Part) -> float | None:
    """The share of its sentences and pairs of glosses that are stored. None if there are too few to tell."""
    wordings = Wording.objects.filter(
        sentence__recording=recording, language__in=[each.language for each in part.sentence_tiers]
    )
    labels = recording.occurrences.order_by("position").values_list("label", flat=True) if part.tokens else ()
    old: set[object] = {*wordings.values_list("text", flat=True), *pairwise(labels)}
    new = {
        *(each.text for tier in part.sentence_tiers for each in tier.annotations),
        *pairwise(each.label for each in part.tokens or ()),
    }
    if old & new:
        return len(old & new) / min(len(old), len(new))
    return None if len(old) <= FEW else 0


def store_sentences(recording: Recording, tiers: list[Tier]) -> None:
    stored = list(recording.sentences.order_by("start", "end"))
    wordings: dict[int, dict[str, Wording]] = defaultdict(dict)
    for wording in Wording.objects.filter(sentence__recording=recording):
        wordings[wording.sentence_id][wording.language] = wording
    languages = {tier.language for tier in tiers if tier.role == Role.TRANSLATION}
    # A language that this file lacks came from another one, and stays.
    others = defaultdict(list)
    for sentence in stored:
        for language, wording in wordings[sentence.pk].items():
            if language not in languages and not wording.typed:
                others[language].append(Annotation(sentence.start, sentence.end, wording.text))
    lines = lines_of(
        tiers + [Tier("", each, Role.TRANSLATION, language=language) for language, each in others.items()]
    )

    def mark(start: int, end: int, texts: Iterable[str]) -> Mark:
        return Mark(start, end, min(texts, default=""))

    pairs = pair_up(
        [
            mark(
                each.start,
                each.end,
                (wording.text for wording in wordings[each.pk].values() if not wording.typed),
            )
            for each in stored
        ],
        [mark(line.start, line.end, line.texts.values()) for line in lines],
    )
    sentences = [
        stored[pairs[place]] if place in pairs else Sentence(recording=recording)
        for place in range(len(lines))
    ]
    moved = [
        (each, line)
        for each, line in zip(sentences, lines, strict=True)
        if (each.start, each.end) != (line.start, line.end)
    ]
    for sentence, line in moved:
        sentence.start, sentence.end = line.start, line.end
    upsert(Sentence, [sentence for sentence, _line in moved])
    gone = {each.pk for each in stored} - {each.pk for each in sentences}
    recording.sentences.filter(pk__in=gone).exclude(wordings__typed=True).delete()

    wanted = {
        (each.pk, language): text
        for each, line in zip(sentences, lines, strict=True)
        for language, text in line.texts.items()
    }
    outdated = []
    for sentence_id, by_language in wordings.items():
        for language, wording in by_language.items():
            if wording.typed or wanted.get((sentence_id, language)) == wording.text:
                wanted.pop((sentence_id, language), None)
            else:
                outdated.append(wording.pk)
    Wording.objects.filter(pk__in=outdated).delete()
    Wording.objects.bulk_create(
        Wording(sentence_id=pk, language=language, text=text) for (pk, language), text in wanted.items()
    )


def relinked(
    recording: Recording, stored: list[Occurrence], tokens: list[Token], glosses: Glosses
) -> list[Occurrence]:
    pairs = pair_up(
        [Mark(each.start, each.end, each.label) for each in stored], [Mark(*token[:3]) for token in tokens]
    )
    occurrences = []
    for place, token in enumerate(tokens):
        each = stored[pairs[place]] if place in pairs else Occurrence(recording_id=recording.pk)
        each.start = token.start
        each.end = token.end
        each.label = token.label
        each.timed = token.timed
        each.position = place
        sign = glosses.exact.get(token.link.gloss)
        if not each.reassigned and sign != each.sign_id:
            each.sign_id = sign
            each.sense_id = None
            each.pinned = False
        occurrences.append(each)
    return occurrences


def put_in_sentences(recording: Recording, occurrences: list[Occurrence]) -> None:
    sentences = list(recording.sentences.order_by("pk"))
    timeline = Timeline(sentences)
    for occurrence in occurrences:
        place = timeline.overlapping(occurrence)
        occurrence.sentence_id = None if place is None else sentences[place].pk
