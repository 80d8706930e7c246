"""One signer's part of a file into the database, as a new recording or over the one that it corrects."""

from typing import Any

from dictionary.editing.entries import stored_senses
from dictionary.editing.journal import Watched, snapshot
from dictionary.editing.resolver import How, Resolver
from dictionary.text import fingerprint

from ..formats.curation import Curation
from ..models import MAX_NAME, TO_THE_END, Occurrence, Recording, Sentence, Wording
from .corrections import Mark, pair_up
from .linker import Link
from .parts import Part, Timeline, Token
from .sentences import store_sentences, upsert

Fields = dict[str, Any]


def rows_of(recording: Recording) -> list[Watched]:
    return [
        (Recording.objects.filter(pk=recording.pk), ()),
        (Sentence.objects.filter(recording=recording), ()),
        (Wording.objects.filter(sentence__recording=recording), ()),
        (Occurrence.objects.filter(recording=recording), ()),
    ]


def fingerprint_of(recording: Recording) -> str:
    """Of all that an editor would mind losing. Publishing it, or not, is no such thing."""
    own = snapshot(
        Recording.objects.filter(pk=recording.pk), ["signer", "source", "licence", "offset", "video_id"]
    )
    return fingerprint(
        [
            own,
            snapshot(recording.sentences.all(), ["start", "end", "hidden"]),
            snapshot(Wording.objects.filter(sentence__recording=recording), ["text"]),
            snapshot(
                recording.occurrences.all(), ["start", "label", "reassigned", "sense_id", "pinned", "hidden"]
            ),
        ]
    )


def fields_of(part: Part, credit: dict[str, str]) -> Fields:
    """What the files, or else the import's own options, say of the recording."""
    transcript = part.transcript
    fields: Fields = {
        "signer": part.signer,
        "source": (transcript.credit.get("source") or credit["source"])[:300],
        "licence": (transcript.credit.get("licence") or credit["licence"])[:100],
        "video_name": part.video_name[:MAX_NAME],
        "offset": transcript.media.get(part.video_name, 0),
    }
    return {name: value for name, value in fields.items() if value != ""}


def news_for(recording: Recording, fields: Fields, part: Part) -> Fields:
    """Those that differ both from the recording and from what its file said last time."""
    last = {"offset": 0} | recording.imported
    news = {
        name: value
        for name, value in fields.items()
        if value not in (last.get(name), getattr(recording, name))
    }
    # Subtitles name no video, and must not take away the name of the one that is there.
    if recording.video_id and part.video_name not in part.transcript.media:
        news.pop("video_name", None)
    if part.video_name not in part.transcript.media:
        news.pop("offset", None)
    return news


def store_annotations(recording: Recording, part: Part, resolver: Resolver) -> None:
    if part.sentence_tiers:
        store_sentences(recording, part.sentence_tiers)
    stored = list(recording.occurrences.order_by("position"))
    before = {each.pk: dict(vars(each)) for each in stored}
    occurrences = stored if part.tokens is None else relinked(recording, stored, part.tokens, resolver)
    put_in_sentences(recording, occurrences)
    recording.occurrences.filter(pk__in=before.keys() - {each.pk for each in occurrences}).delete()
    upsert(Occurrence, [each for each in occurrences if vars(each) != before.get(each.pk)])


def sign_of(link: Link, resolver: Resolver) -> int | None:
    """Signs may have been made, merged or deleted for good since it was planned."""
    if link.how == How.UNKNOWN.value:
        return resolver.by_name(link.gloss).sign
    if link.sign not in resolver.glosses:
        return None
    return resolver.deleted.get(link.sign or 0) or link.sign


def relinked(
    recording: Recording, stored: list[Occurrence], tokens: list[Token], resolver: Resolver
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
        sign = sign_of(token.link, resolver)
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


def curate(recording: Recording, curation: Curation, resolver: Resolver) -> None:
    """For a recording that an export has just brought."""
    for mark in curation.sentences:
        if not 0 <= mark.start <= mark.end <= TO_THE_END:
            continue
        sentences = recording.sentences.filter(start=mark.start, end=mark.end)
        if mark.hidden and not sentences.update(hidden=True):
            hidden = recording.sentences.create(start=mark.start, end=mark.end, hidden=True)
            recording.occurrences.filter(sentence=None, start__gte=mark.start, end__lte=mark.end).update(
                sentence=hidden
            )
        Wording.objects.filter(sentence__in=sentences, language__in=mark.typed).update(typed=True)
    unmarked: dict[tuple[int, int, str], list[Occurrence]] = {}
    for each in recording.occurrences.order_by("position") if curation.occurrences else ():
        unmarked.setdefault((each.start, each.end, each.label), []).append(each)
    for curated in curation.occurrences:
        if same := unmarked.get((curated.start, curated.end, curated.label)):
            occurrence = same.pop(0)
            occurrence.hidden = curated.hidden
            occurrence.pinned = curated.pinned
            if curated.reassigned is not None:
                occurrence.reassigned = True
                occurrence.sign_id = resolver.by_name(curated.reassigned).sign
            senses = dict(enumerate(stored_senses([occurrence.sign_id])[occurrence.sign_id or 0], 1))
            occurrence.sense_id = senses.get(curated.sense)
            occurrence.save()
