"""A file's sentences into a recording, over those that it has. What editors hid or typed stays."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db import models

from ..formats.transcript import Annotation, Role, Tier
from ..models import Recording, Sentence, Wording
from .corrections import Mark, pair_up
from .parts import Timeline, lines_of

Row = TypeVar("Row", bound=models.Model)


def upsert(model: type[Row], rows: list[Row]) -> None:
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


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
    # However the file now divides a hidden stretch, it stays hidden.
    hidden = Timeline([each for each in stored if each.hidden])
    changed = []
    for sentence, line in zip(sentences, lines, strict=True):
        is_hidden = sentence.hidden or hidden.overlapping(line) is not None
        if (sentence.start, sentence.end, sentence.hidden) != (line.start, line.end, is_hidden):
            sentence.start = line.start
            sentence.end = line.end
            sentence.hidden = is_hidden
            changed.append(sentence)
    upsert(Sentence, changed)
    gone = {each.pk for each in stored} - {each.pk for each in sentences}
    recording.sentences.filter(pk__in=gone, hidden=False).exclude(wordings__typed=True).delete()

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
