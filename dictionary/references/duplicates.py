from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from ..models import Dictionary, Duplicate
from ..search.by_sign import index_of
from .encoders import encoder_of

LIKENESS = 0.75


def find_duplicates(dictionary: Dictionary) -> None:
    """Drafts take part, since that is when a duplicate is cheapest to catch."""
    pairs = index_of(encoder_of(dictionary), dictionary.signs.all()).twins(LIKENESS)
    with transaction.atomic():
        Duplicate.objects.filter(sign__dictionary=dictionary).delete()
        Duplicate.objects.bulk_create(
            Duplicate(sign_id=sign, other_id=other, likeness=round(likeness, 2))
            for sign, other, likeness in pairs
        )


@task()
def find_duplicates_later(dictionary: int) -> None:
    for each in Dictionary.objects.filter(pk=dictionary):
        find_duplicates(each)


def look_for_duplicates_soon(dictionary: Dictionary) -> None:
    """Once for all the videos that an editor adds in a row."""
    waiting = DBTaskResult.objects.filter(
        status=TaskResultStatus.READY, task_path=find_duplicates_later.module_path
    )
    if not waiting.filter(args_kwargs__args__0=dictionary.pk).exists():
        find_duplicates_later.using(run_after=timezone.now() + timedelta(seconds=30)).enqueue(dictionary.pk)
