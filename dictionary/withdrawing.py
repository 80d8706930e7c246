"""A signer takes back their consent, and all that shows them is deleted for good."""

from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext_noop

from .models import Dictionary, Job, Reference, Video, Withdrawal

WITHDRAWN = gettext_noop("left out as withdrawn")
# Sent with `dictionary` and `signer`. A receiver deletes its own rows, and returns the ids of their videos.
signer_withdrawn = Signal()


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
    dictionary.revise()
    references = Reference.objects.filter(sign__dictionary=dictionary)
    own = references.filter(signer__in=spellings(signer, references))
    shown_in = set(own.values_list("video", flat=True))
    for _receiver, more in signer_withdrawn.send(Withdrawal, dictionary=dictionary, signer=signer):
        shown_in.update(cast("list[int]", more))
    videos = Video.objects.filter(pk__in=shown_in)
    digests = {*own.values_list("key", flat=True), *videos.values_list("digest", flat=True)}
    Withdrawal.objects.create(dictionary=dictionary, signer=signer, digests=sorted(digests))
    # The same take may be filed under another gloss, without the signer's name.
    references.filter(key__in=own.values("key")).delete()
    references.filter(video__in=videos).delete()
    for digest in videos.values_list("digest", flat=True):
        cuts = references.filter(key__startswith=f"{digest}:")
        shown_in.update(cuts.values_list("video", flat=True))
        cuts.delete()
    Video.objects.filter(pk__in=shown_in).delete()
    dictionary.jobs.filter(kind=Job.Kind.ARCHIVE).delete()
