"""Examples, ready to be shown or sent, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.urls import reverse

from dictionary.models import Dictionary
from dictionary.search.cards import entry_url
from dictionary.search.headwords import headwords_of
from dictionary.videos.frames import Span

from .models import TO_THE_END, Occurrence, Recording, Sentence, SentenceQuerySet, Wording
from .visibility import Footage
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


class Passage(NamedTuple):
    recording: Recording
    sentence: int | None
    span: tuple[int, int]
    phrases: Phrases
    sense: int | None = None  # counted from 1
    occurrence: int | None = None  # whose span it is, if it is not the sentence's


@dataclass(frozen=True)
class CorpusExample:
    recording: Recording
    start: float  # seconds into the video
    end: float | None  # None is the video's end
    texts: list[Text]
    glosses: list[Gloss]
    sense: int | None
    video: str
    poster: str

    @property
    def translations(self) -> dict[str, str]:
        return {each.language: each.text for each in self.texts}


def examples_of(passages: list[Passage], dictionary: Dictionary, language: str) -> list[CorpusExample]:
    if not passages:
        return []
    sentences = [each.sentence for each in passages if each.sentence]
    wordings = defaultdict(list)
    for sentence, *wording in Wording.objects.filter(sentence__in=sentences).values_list(
        "sentence", "language", "text"
    ):
        wordings[sentence].append(wording)
    windows = [Q(recording=each.recording, start__range=each.span) for each in passages if not each.sentence]
    near = Occurrence.objects.filter(reduce(or_, windows, Q(sentence__in=sentences)))
    occurrences = near.exclude(sentence__hidden=True).order_by("position")
    tokens = tuple[Any, ...](
        occurrences.values_list("recording", "sentence", "start", "end", "timed", "label", "sign", named=True)
    )
    headwords = headwords_of(dictionary)
    footage = Footage(each.recording for each in passages)

    def example_of(passage: Passage) -> CorpusExample:
        recording = passage.recording
        start, end = passage.span

        # Times count from the start of the video that the visitor gets.
        stretch = None if recording.whole_video else footage.stretch(recording, passage.span)
        first, last = stretch or (0, TO_THE_END)

        def seconds(time: int) -> float:
            return (min(max(time + recording.offset, first), last) - first) / 1000

        glosses = [
            Gloss(
                headwords[each.sign].gloss if each.sign else each.label,
                each.sign,
                entry_url(dictionary.slug, each.sign) if each.sign else "",
                *((seconds(each.start), seconds(each.end)) if each.timed else (None, None)),
            )
            for each in tokens
            if (
                each.sentence == passage.sentence
                if passage.sentence
                else each.recording == recording.pk and start <= each.start <= end
            )
            and (not each.sign or each.sign in headwords)  # a draft is left out
        ]
        texts = [
            Text(code, text, marked(text, code, passage.phrases.get(code, [])))
            for code, text in sorted(
                wordings[passage.sentence or 0], key=lambda each: (each[0] != language, each[0])
            )
        ]
        return CorpusExample(
            recording,
            seconds(start),
            None if end == TO_THE_END else seconds(end),
            texts,
            glosses,
            passage.sense,
            media_url(passage, stretch, "video.mp4"),
            media_url(passage, stretch, "poster.jpg"),
        )

    return list(map(example_of, passages))


def media_url(passage: Passage, stretch: Span | None, part: str) -> str:
    if stretch is None:
        return passage.recording.media_url(part) if passage.recording.whole_video else ""
    name, pk = (
        ("example-video", passage.occurrence) if passage.occurrence else ("sentence-video", passage.sentence)
    )
    # A browser must not play what it kept of other times.
    return f"{reverse(name, args=[pk, part])}?ms={stretch[0]}-{stretch[1]}"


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
        [Passage(each.recording, each.pk, (each.start, each.end), phrases) for each in sentences],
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
