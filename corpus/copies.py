"""Knowing a sentence again when it comes in another file, so that it stays withdrawn or hidden."""

from collections.abc import Iterable

from dictionary.text import fingerprint

from .formats.transcript import without_suffix
from .models import TO_THE_END, Recording, Wording

MIN_SHARE = 0.25  # of an unnamed recording's sentences or annotations
DIGEST_LENGTH = 16
SAID = ("sentence__start", "sentence__end", "text")

Said = tuple[int, int, str]  # a sentence or an annotation, with its times


def digests_of(video_name: str, said: Iterable[Said], *, are_sentences: bool) -> list[set[str]]:
    """For each. Others sign the same words, but not at the same times, nor in a video of the same name."""
    video = without_suffix(video_name).casefold()
    digests = []
    for start, end, text in said:
        ways = [(start, end, text)] if end != TO_THE_END else []
        named = [(video, text)] if are_sentences or end == TO_THE_END else []
        digests.append({fingerprint(each)[:DIGEST_LENGTH] for each in [*ways, *named]})
    return digests


def is_copy(video_name: str, sentences: list[Said], annotations: list[Said], withdrawn: set[str]) -> bool:
    for said in (sentences, annotations) if withdrawn else ():
        digests = digests_of(video_name, said, are_sentences=said is sentences)
        if digests and sum(not withdrawn.isdisjoint(each) for each in digests) >= MIN_SHARE * len(digests):
            return True
    return False


def hide_copies(recording: Recording) -> None:
    """In a new recording, the sentences that an editor has hidden in another."""
    hidden: set[str] = set()
    wordings = Wording.objects.filter(
        sentence__hidden=True, sentence__recording__dictionary=recording.dictionary
    )
    for video_name, start, end, text in wordings.values_list("sentence__recording__video_name", *SAID):
        hidden.update(*digests_of(video_name, [(start, end, text)], are_sentences=True))
    own = (
        Wording.objects.filter(sentence__recording=recording).values_list("sentence", *SAID) if hidden else ()
    )
    copies = [
        sentence
        for sentence, start, end, text in own
        if hidden.intersection(*digests_of(recording.video_name, [(start, end, text)], are_sentences=True))
    ]
    recording.sentences.filter(pk__in=copies).update(hidden=True)


def said_in(recording: Recording) -> tuple[list[Said], list[Said]]:
    wordings = Wording.objects.filter(sentence__recording=recording)
    return (
        list(wordings.values_list(*SAID)),
        list(recording.occurrences.order_by("position").values_list("start", "end", "label")),
    )
