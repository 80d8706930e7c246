"""How a sign is used in the corpus, and which of its senses each example illustrates."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F
from django.db.models.lookups import IsNull

from dictionary.editing.entries import Words
from dictionary.models import Sign

from .examples import CorpusExample, Passage, Phrases, examples_of
from .models import Occurrence, Wording
from .words import gloss_as_word, holds, meaning_phrases

OTHER = 0  # the examples that fit no sense in particular
MAX_EXAMPLES = 500  # on an entry. The commonest signs have tens of thousands, for the Examples page.
LONG_SENTENCE = 10_000  # milliseconds


@dataclass(frozen=True)
class Usage:
    sign: Sign
    times: int
    signers: int
    phrases: dict[int, Phrases]  # by the number of the sense
    by_sense: dict[int, list[int]]  # ids of occurrences, the best first

    def examples(self, chosen: list[tuple[int, int]], language: str) -> list[CorpusExample]:
        """`chosen` are pairs of a sense's number and one of its occurrences."""
        stored = Occurrence.objects.select_related("recording", "sentence").in_bulk(
            [pk for _sense, pk in chosen]
        )
        passages = [
            Passage(each.recording, each.sentence_id, each.shown_span, self.phrases[sense], sense or None, pk)
            for sense, pk in chosen
            if (each := stored.get(pk))
        ]
        return examples_of(passages, self.sign.dictionary, language)


def usage_of(sign: Sign, senses: dict[int, Words]) -> Usage:
    everywhere = sign.occurrences.filter(recording__published=True)
    signers = dict(everywhere.values_list("recording__signer").annotate(Count("pk")))
    chosen = sign.occurrences.public().order_by(
        "-pinned", IsNull(F("sense"), True).asc(), IsNull(F("recording__video"), True).asc(), "pk"
    )
    rows = tuple[Any, ...](
        chosen.values_list(
            "pk",
            "sentence",
            "sense",
            "pinned",
            "sentence__start",
            "sentence__end",
            "recording__video",
            named=True,
        )[:MAX_EXAMPLES]
    )
    numbers = {pk: number for number, pk in enumerate(senses, 1)}
    # A sign without a translation mostly has one in its gloss.
    glossed = {
        code: meaning_phrases([gloss_as_word(sign.other_glosses.get(code, sign.gloss))], code)
        for code in sign.dictionary.languages
    }
    phrases = {OTHER: glossed} | {
        numbers[pk]: (glossed if len(senses) == 1 else {})
        | {code: meaning_phrases(texts, code) for code, texts in words.items()}
        for pk, words in senses.items()
    }
    worded: dict[int, set[int]] = defaultdict(set)
    wordings = Wording.objects.filter(sentence__in={row.sentence for row in rows} - {None})
    for sentence, language, terms in wordings.values_list("sentence", "language", "terms"):
        worded[sentence].update(
            number
            for number, each in phrases.items()
            if any(holds(terms, phrase) for phrase in each.get(language, ()))
        )

    def rank(row: Any) -> tuple[object, ...]:
        length = row.sentence__end - row.sentence__start if row.sentence else 0
        return (
            not row.pinned,
            not row.recording__video,
            not worded.get(row.sentence),
            row.sentence not in worded,
            length > LONG_SENTENCE,
            row.pk,
        )

    by_sense = defaultdict(list)
    shown = set()
    for row in sorted(rows, key=rank):
        fitting = worded.get(row.sentence, set()) - {OTHER}
        number = numbers.get(row.sense) or min(fitting, default=1 if len(senses) == 1 else OTHER)
        if (number, row.sentence or -row.pk) not in shown:
            shown.add((number, row.sentence or -row.pk))
            by_sense[number].append(row.pk)
    return Usage(
        sign,
        sum(signers.values()),
        len(signers.keys() - {""}),
        phrases,
        dict(sorted(by_sense.items(), key=lambda each: each[0] or len(phrases))),
    )
