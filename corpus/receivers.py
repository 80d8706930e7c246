"""The corpus's part in what is done to signs, signers and imports."""

from typing import Any

from django.dispatch import receiver

from dictionary.editing.journal import RowChange, journal
from dictionary.editing.merging import signs_merged
from dictionary.importing.undo import import_undone
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Job, Sign
from dictionary.references.withdrawal import Holding, signer_sought

from .importing.undo import undo_recordings
from .withdrawal import recordings_of


@receiver(signs_merged)
def move_occurrences(
    *, kept: Sign, merged: Sign, senses: dict[int, int | None], **others: Any
) -> list[RowChange]:
    with journal((merged.occurrences.all(), ["sign_id", "sense_id"])) as rows:
        for old, new in senses.items():
            merged.occurrences.filter(sense=old).update(sense=new)
        merged.occurrences.update(sign=kept)
    return rows


@receiver(signer_sought)
def find_recordings(*, dictionary: Dictionary, signer: str, **others: Any) -> Holding:
    return recordings_of(dictionary, signer)


@receiver(import_undone)
def put_recordings_back(*, job: Job, report: JobReport, **others: Any) -> None:
    undo_recordings(job, report)
