"""Examples, ready to be shown or sent, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple

from django.db.models import Count, Q

from dictionary.models import Dictionary
from dictionary.search.cards import entry_url
from dictionary.search.headwords import headwords_of

from .models import TO_THE_END, Occurrence, Recording, Sentence, SentenceQuerySet, Wording
from .words import Phrase, marked, phrase_of

Phrases = dict[str, list[Phrase]]  # by language
MAX_QUERY_WORDS = 12


class Gloss(NamedTuple):
    gloss: str
    sign: int | None
    url: str
    start: float | None  # seconds into the video
    end: float | None


class Text(NamedTuple):
    language: str
    text: str
    pieces: list[tuple[str, bool]]  # each with whether it is highlighted


class Excerpt(NamedTuple):
    recording: Recording
    sentence: int | None
    span: tuple[int, int]
    phrases: Phrases
    sense: int | None = None  # counted from 1


@dataclass(frozen=True)
class CorpusExample:
    recording: Recording
    start: float  # seconds into the video
    end: float | None  # None is the video's end
    texts: list[Text]
    glosses: list[Gloss]
    sense: int | None

    @property
    def video(self) -> str:
        return self.recording.media_url("video.mp4")

    @property
    def poster(self) -> str:
        return self.recording.media_url("poster.jpg")

    @property
    def translations(self) -> dict[str, str]:
        return {each.language: each.text for each in self.texts}


def examples_of(excerpts: list[Excerpt], dictionary: Dictionary, language: str) -> list[CorpusExample]:
    if not excerpts:
        return []
    sentences = [each.sentence for each in excerpts if each.sentence]
    wordings = defaultdict(list)
    for sentence, *wording in Wording.objects.filter(sentence__in=sentences).values_list(
        "sentence", "language", "text"
    ):
        wordings[sentence].append(wording)
    windows = [Q(recording=each.recording, start__range=each.span) for each in excerpts if not each.sentence]
    occurrences = Occurrence.objects.filter(reduce(or_, windows, Q(sentence__in=sentences))).order_by(
        "position"
    )
    tokens = tuple[Any, ...](
        occurrences.values_list("recording", "sentence", "start", "end", "timed", "label", "sign", named=True)
    )
    headwords = headwords_of(dictionary)

    def example_of(excerpt: Excerpt) -> CorpusExample:
        recording = excerpt.recording
        start, end = excerpt.span

        def seconds(time: int) -> float:
            return max(time + recording.offset, 0) / 1000

        glosses = [
            Gloss(
                headwords[each.sign].gloss if each.sign else each.label,
                each.sign,
                entry_url(dictionary.slug, each.sign) if each.sign else "",
                *((seconds(each.start), seconds(each.end)) if each.timed else (None, None)),
            )
            for each in tokens
            if (
                each.sentence == excerpt.sentence
                if excerpt.sentence
                else each.recording == recording.pk and start <= each.start <= end
            )
            and (not each.sign or each.sign in headwords)  # a draft is left out
        ]
        texts = [
            Text(code, text, marked(text, code, excerpt.phrases.get(code, [])))
            for code, text in sorted(
                wordings[excerpt.sentence or 0], key=lambda each: (each[0] != language, each[0])
            )
        ]
        return CorpusExample(
            recording,
            seconds(start),
            None if end == TO_THE_END else seconds(end),
            texts,
            glosses,
            excerpt.sense,
        )

    return list(map(example_of, excerpts))


def query_phrases(dictionary: Dictionary, query: str) -> Phrases:
    return {
        code: [phrase[:MAX_QUERY_WORDS]]
        for code in dictionary.languages
        if (phrase := phrase_of(query, code))
    }


def find_sentences(
    dictionary: Dictionary, query: str, signs: list[int], signer: str = ""
) -> SentenceQuerySet:
    """Those whose translation has every word of the query, or in which one of the signs occurs."""
    sentences = Sentence.objects.public().filter(recording__dictionary=dictionary).order_by("pk")
    if signer:
        sentences = sentences.filter(recording__signer=signer)
    if not query:
        return sentences
    worded = [
        reduce(
            and_,
            (reduce(or_, (Q(terms__contains=each) for each in word)) for word in phrase),
            Q(language=code),
        )
        for code, [phrase] in query_phrases(dictionary, query).items()
    ]
    with_words = Wording.objects.filter(reduce(or_, worded, Q(pk=None))).values("sentence")
    with_signs = Occurrence.objects.filter(sign__in=signs, hidden=False).values("sentence")
    return sentences.filter(Q(pk__in=with_words) | Q(pk__in=with_signs))


def sentence_examples(
    sentences: list[Sentence], dictionary: Dictionary, language: str, query: str
) -> list[CorpusExample]:
    phrases = query_phrases(dictionary, query)
    return examples_of(
        [Excerpt(each.recording, each.pk, (each.start, each.end), phrases) for each in sentences],
        dictionary,
        language,
    )


def sentences_with(signs: list[int]) -> list[Sentence]:
    """The few that have most of these signs, and at least two if there are two."""
    occurrences = Occurrence.objects.filter(
        sign__in=signs, hidden=False, sentence__hidden=False, recording__published=True
    )
    counted = occurrences.values("sentence").annotate(shared=Count("sign", distinct=True))
    best = list(
        counted.filter(shared__gte=min(len(set(signs)), 2))
        .order_by("-shared", "sentence")
        .values_list("sentence", flat=True)[:3]
    )
    sentences = Sentence.objects.select_related("recording").in_bulk(best)
    return [sentences[pk] for pk in best]
