"""A signer takes back their consent, and all that shows them is deleted for good."""

from typing import Any, cast

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Left
from django.db.models.lookups import In
from django.dispatch import Signal
from django.utils.translation import gettext_noop
from django_tasks import task

from ..models import Dictionary, Reference, TunedEncoder, Video, Withdrawal
from ..videos.storage import delete_with_videos
from .indexing import activate

DIGEST_LENGTH = 64
WITHDRAWN = gettext_noop("left out as withdrawn")
# Sent with `dictionary` and `signer`. A receiver deletes its own rows, and returns the ids of their videos.
signer_withdrawn = Signal()
# Sent with `dictionary`. A receiver deletes the copies that it has made of them.
references_withdrawn = Signal()


class Withdrawn:
    def __init__(self, dictionary: Dictionary) -> None:
        withdrawals = list(dictionary.withdrawals.all())
        self.signers = {each.signer.casefold() for each in withdrawals}
        self.digests = {digest for each in withdrawals for digest in each.digests}

    def covers(self, signer: str, digest: str = "") -> bool:
        return signer.casefold() in self.signers or digest in self.digests


def spellings(signer: str, rows: QuerySet[Any]) -> list[str]:
    """SQLite ignores the case of plain letters only."""
    names = rows.order_by().values_list("signer", flat=True).distinct()
    return [name for name in names if name.casefold() == signer.casefold()]


@transaction.atomic
def withdraw(dictionary: Dictionary, signer: str) -> None:
    dictionary.lock()
    references = Reference.objects.filter(sign__dictionary=dictionary)
    own = references.filter(signer__in=spellings(signer, references))
    shown_in = set(own.values_list("video", flat=True))
    for _receiver, more in signer_withdrawn.send(Withdrawal, dictionary=dictionary, signer=signer):
        shown_in.update(cast("list[int]", more))
    videos = Video.objects.filter(pk__in=shown_in)
    digests = list(videos.values_list("digest", flat=True))
    Withdrawal.objects.create(
        dictionary=dictionary, signer=signer, digests=sorted({*own.values_list("key", flat=True), *digests})
    )
    # The same take may be filed under another gloss, or cut from the video, without the signer's name.
    cuts = references.filter(In(Left("key", DIGEST_LENGTH), digests))
    showing_them = Q(key__in=own.values("key")) | Q(video__in=videos) | Q(pk__in=cuts.values("pk"))
    delete_references(dictionary, references.filter(showing_them))
    videos.delete()


def delete_references(dictionary: Dictionary, references: QuerySet[Reference]) -> None:
    """With all that was made from them: vectors, videos, exports and fine-tuned encoders."""
    deleted = set(references.values_list("pk", flat=True))
    delete_with_videos(references)
    references_withdrawn.send(Reference, dictionary=dictionary)
    encoders = [each.pk for each in dictionary.tuned_encoders.all() if deleted.intersection(each.trained_on)]
    if encoders:
        retire_encoders.enqueue(dictionary.pk, encoders)


@task()
def retire_encoders(dictionary: int, encoders: list[int]) -> None:
    for each in Dictionary.objects.filter(pk=dictionary, tuned_encoder__in=encoders):
        activate(each, None)
    TunedEncoder.objects.filter(pk__in=encoders).delete()
