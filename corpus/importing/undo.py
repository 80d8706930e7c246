"""Taking back what an import did to recordings."""

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.editing.journal import row_changes, undo_rows
from dictionary.importing.undo import changed_since
from dictionary.jobs.report import JobReport
from dictionary.models import Job, Sign

from ..models import CutReference, Recording, RecordingChange, Sentence
from ..visibility import withhold_references
from .recordings import fingerprint_of


def undo_recordings(job: Job, report: JobReport) -> None:
    put_back = {}
    for change in job.recording_changes.order_by("-pk").select_related("recording"):
        recording = change.recording
        if not change.created:
            put_back[recording.pk] = recording
            undo_update(change, report)
        elif (
            change.created == fingerprint_of(recording)
            and not CutReference.objects.filter(recording=recording).exists()
        ):
            report.count(gettext_noop("recordings deleted"), example=recording)
            Recording.objects.filter(pk=recording.pk).delete()
        else:
            report.leave_out(recording, changed_since())
    for recording in put_back.values():
        report.count(gettext_noop("recordings put back"), example=recording)
    job.recording_changes.all().delete()
    withhold_references(job.dictionary)


def undo_update(change: RecordingChange, report: JobReport) -> None:
    recording = change.recording
    typed = set(recording.sentences.filter(wordings__typed=True).values_list("pk", flat=True))
    rows = row_changes(change.rows)
    kept = [
        each for each in rows if each.model == Sentence._meta.label and not each.before and each.pk in typed
    ]
    hiding = [each for each in rows if each.after == {"published": False}]
    kept += undo_rows([each for each in rows if each not in kept and each not in hiding])
    # What came as a draft must not be published by what stays of it.
    if not kept:
        undo_rows(hiding)
    merged_into = Sign.with_deleted.filter(pk=OuterRef("sign")).values("merged_into")
    recording.occurrences.filter(sign__merged_into__isnull=False).update(
        sign=Subquery(merged_into), sense=None
    )
    if kept:
        cause = _("%d of its sentences, examples or settings have been changed since, so they stay.")
        report.leave_out(recording, cause % len(kept))
