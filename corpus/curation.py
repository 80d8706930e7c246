"""What an editor does to examples."""

import tempfile
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary
from dictionary.references.importer import ReferenceImporter
from dictionary.references.productions import Source
from dictionary.references.tracking import track_waiting
from dictionary.videos.storage import local_copy

from .models import Occurrence, Sentence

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


def make_references(
    dictionary: Dictionary, occurrences: QuerySet[Occurrence], editor: User | None, report: JobReport
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sources = []
        for each in occurrences.select_related("recording__video", "sign"):
            recording = each.recording
            name = f"{each.label} ({each.recording}, {each.start / 1000:.1f} s)"
            if not (
                recording.video and recording.published and each.timed and each.sign and not each.sign.deleted
            ):
                report.refuse(
                    name, _("It needs a sign, its own times, and a published recording with a video.")
                )
                continue
            video = Path(scratch, f"{recording.video_id}.mp4")
            if not video.exists():
                local_copy(recording.video.web, video)
            span = (max(each.start + recording.offset - MARGIN, 0), each.end + recording.offset + MARGIN)
            credit = {"signer": recording.signer, "source": recording.source, "licence": recording.licence}
            key = f"{recording.video.digest}:{span[0]}-{span[1]}"
            sources.append(Source(name, each.sign.gloss, credit, video=video, span=span, key=key))
        ReferenceImporter(dictionary, editor, report).add(sources)
    track_waiting(dictionary, report)
