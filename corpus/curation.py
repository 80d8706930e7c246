"""What an editor does to examples."""

import tempfile
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from dictionary.editing.resolver import Resolver
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Reference
from dictionary.references.productions import Source
from dictionary.references.storage import ReferenceWriter
from dictionary.references.tracking import track_waiting
from dictionary.videos.storage import local_copy

from .models import CutReference, Occurrence, Recording, Sentence
from .visibility import Footage, withhold_references

REFERENCES_JOB = "references"  # the kind of job that runs `make_references`
MARGIN = 80  # milliseconds; annotators cut close


@transaction.atomic
def sentence_around(occurrence: Occurrence) -> Sentence:
    """Its sentence. If it has none, the seconds that are shown become one."""
    if occurrence.sentence:
        return occurrence.sentence
    start, end = occurrence.shown_span
    sentence = occurrence.sentence = Sentence.objects.create(
        recording=occurrence.recording, start=start, end=end
    )
    occurrence.recording.occurrences.filter(sentence=None, start__gte=start, end__lte=end).update(
        sentence=sentence
    )
    return sentence


def type_translation(sentence: Sentence, language: str, text: str) -> None:
    sentence.wordings.filter(language=language).delete()
    if text:
        sentence.wordings.create(language=language, text=text, typed=True)


@transaction.atomic
def hide_sentence(sentence: Sentence, *, hidden: bool) -> int:
    """Returns how many recordings stop publishing their whole video, which would still show it."""
    recording = sentence.recording
    Sentence.objects.filter(pk=sentence.pk).update(hidden=hidden)
    withhold_references(recording.dictionary)
    same_video = Recording.objects.filter(Q(pk=recording.pk) | Q(video__in=[recording.video_id]))
    return same_video.filter(whole_video=True).update(whole_video=False) if hidden else 0


@transaction.atomic
def publish_recordings(recordings: QuerySet[Recording], *, published: bool) -> int:
    dictionaries = list(Dictionary.objects.filter(pk__in=recordings.order_by().values("dictionary")))
    for dictionary in dictionaries:
        dictionary.lock()
    changed = recordings.update(published=published)
    for dictionary in dictionaries:
        withhold_references(dictionary)
    return changed


def make_references(
    dictionary: Dictionary, occurrences: QuerySet[Occurrence], editor: User | None, report: JobReport
) -> None:
    chosen = list(occurrences.select_related("recording__video", "sign"))
    footage = Footage(each.recording for each in chosen)
    cuts = {}
    with tempfile.TemporaryDirectory() as scratch:
        sources = []
        for each in chosen:
            recording = each.recording
            name = f"{each.label} ({recording}, {each.start / 1000:.1f} s)"
            span = footage.stretch(recording, (each.start - MARGIN, each.end + MARGIN))
            is_shown = recording.published and not footage.hides_any(recording, (each.start, each.end))
            if not (
                recording.video and span and is_shown and each.timed and each.sign and not each.sign.deleted
            ):
                report.refuse(name, _("It needs a sign, its own times, and a video that visitors can see."))
                continue
            video = Path(scratch, f"{recording.video_id}.mp4")
            if not video.exists():
                local_copy(recording.video.web, video)
            credit = {"signer": recording.signer, "source": recording.source, "licence": recording.licence}
            key = f"{recording.video.digest}:{span[0]}-{span[1]}"
            sources.append(Source(name, each.sign.gloss, credit, video=video, span=span, key=key))
            cuts[key] = each
        ReferenceWriter(Resolver(dictionary), editor, report).add(sources)
    link_to_recordings(dictionary, cuts)
    track_waiting(dictionary, report)


@transaction.atomic
def link_to_recordings(dictionary: Dictionary, cuts: dict[str, Occurrence]) -> None:
    """`cuts` is by the key of the reference."""
    dictionary.lock()
    recordings = set(dictionary.recordings.values_list("pk", flat=True))
    references = dictionary.rows(Reference.objects.filter(key__in=cuts)).values_list("pk", "key")
    CutReference.objects.bulk_create(
        (
            CutReference(
                reference_id=pk, recording_id=cuts[key].recording_id, start=cuts[key].start, end=cuts[key].end
            )
            for pk, key in references
            if cuts[key].recording_id in recordings
        ),
        ignore_conflicts=True,
    )
    withhold_references(dictionary)
