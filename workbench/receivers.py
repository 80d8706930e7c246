"""The workbench's part in a withdrawal."""

from typing import Any

from django.dispatch import receiver

from dictionary.models import Dictionary
from dictionary.references.withdrawal import references_withdrawn

from .job_kinds import JobKind


@receiver(references_withdrawn)
def delete_exports(*, dictionary: Dictionary, **others: Any) -> None:
    dictionary.jobs.filter(kind=JobKind.ARCHIVE).delete()
