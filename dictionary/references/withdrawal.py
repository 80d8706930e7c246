"""A signer takes back their consent, and all that shows them is deleted for good."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, cast

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Left
from django.db.models.lookups import In
from django.dispatch import Signal
from django.utils.translation import gettext as _
from django_tasks import task

from ..editing.actions import publish
from ..jobs.report import JobReport
from ..models import Dictionary, Job, Reference, TunedEncoder, Upload, Video, Withdrawal
from ..text import tidy
from ..videos.storage import delete_with_videos
from .indexing import activate

DIGEST_LENGTH = 64
CODE = re.compile(r"s?(\d+)")  # the LSFB dataset writes S001 in one half and 001 in the other
# Sent with `dictionary` and `signer`. A receiver returns a `Holding`, and deletes nothing.
signer_sought = Signal()
# Sent with `dictionary`. A receiver deletes the copies that it has made of them.
references_withdrawn = Signal()


def signer_key(signer: str) -> str:
    """The same for each spelling of one signer."""
    name = tidy(signer).casefold()
    return code[1] if (code := CODE.fullmatch(name)) else name


def spellings(signer: str, rows: QuerySet[Any]) -> list[str]:
    names = rows.order_by().values_list("signer", flat=True).distinct()
    return [name for name in names if signer_key(name) == signer_key(signer)]


def withdrawn_message() -> str:
    return _("Its signer has withdrawn.")


class Withdrawn:
    """The signers who have, and the digests by which their files are known without a name."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.withdrawals = dictionary.rows(Withdrawal.objects.order_by("pk"))
        self.latest = 0
        self.signers: set[str] = set()
        self.digests: set[str] = set()
        self.refresh()

    def refresh(self) -> None:
        """Call it with the dictionary locked: a signer may withdraw while an import runs."""
        for withdrawal in self.withdrawals.filter(pk__gt=self.latest):
            self.latest = withdrawal.pk
            self.signers.update(map(signer_key, [withdrawal.signer, *withdrawal.other_names]))
            self.digests.update(withdrawal.digests)

    def covers(self, signer: str, digest: str = "") -> bool:
        return signer_key(signer) in self.signers or digest in self.digests


@dataclass(frozen=True)
class Holding:
    """What another app has of a signer."""

    rows: QuerySet[Any]
    videos: Collection[int] = ()
    digests: Collection[str] = ()
    names: Collection[str] = ()  # by which their files knew them


@dataclass(frozen=True)
class Traces:
    """All that shows a signer. The confirmation counts these very rows."""

    references: QuerySet[Reference]
    videos: QuerySet[Video]
    jobs: list[Job]  # unfinished imports, whose files may show them
    holdings: list[Holding]

    def counts(self) -> dict[str, int]:
        tables = [self.references, *(each.rows for each in self.holdings), self.videos]
        counts = {str(rows.model._meta.verbose_name_plural): rows.count() for rows in tables}
        return counts | {_("unfinished imports"): len(self.jobs)}


def traces_of(dictionary: Dictionary, signer: str) -> Traces:
    answers = signer_sought.send(Withdrawal, dictionary=dictionary, signer=signer)
    holdings = [cast("Holding", holding) for _receiver, holding in answers]
    references = dictionary.rows(Reference.objects.all())
    own = references.filter(signer__in=spellings(signer, references))
    shown_in = {*own.values_list("video", flat=True), *(video for each in holdings for video in each.videos)}
    digests = list(Video.objects.filter(pk__in=shown_in).values_list("digest", flat=True))
    # The same take may be filed under another gloss, or cut from the video, without the signer's name.
    cuts = references.filter(In(Left("key", DIGEST_LENGTH), digests))
    showing = references.filter(
        Q(key__in=own.values("key")) | Q(video__in=shown_in) | Q(pk__in=cuts.values("pk"))
    )
    shown_in.update(showing.values_list("video", flat=True))
    unfinished = dictionary.jobs.filter(pk__in=Upload.objects.values("job")).exclude(kind="lexicon")
    jobs = [job for job in unfinished if may_show(job, signer)]
    return Traces(showing, Video.objects.filter(pk__in=shown_in), jobs, holdings)


def may_show(job: Job, signer: str) -> bool:
    """Unless its plan names other people, and nobody else."""
    signers = job.plan.get("signers") or [""]
    return "" in signers or signer_key(signer) in map(signer_key, signers)


@transaction.atomic
def withdraw(dictionary: Dictionary, signer: str) -> None:
    dictionary.lock()
    traces = traces_of(dictionary, signer)
    digests = {
        *traces.references.values_list("key", flat=True),
        *traces.videos.values_list("digest", flat=True),
        *(digest for each in traces.holdings for digest in each.digests),
    }
    names = sorted({name for each in traces.holdings for name in each.names} - {"", signer})
    Withdrawal.objects.create(
        dictionary=dictionary, signer=signer, other_names=names, digests=sorted(digests)
    )
    for holding in traces.holdings:
        holding.rows.delete()
    delete_references(dictionary, traces.references)
    traces.videos.delete()
    discard_uploads(traces.jobs)


def discard_uploads(jobs: list[Job]) -> None:
    """An import that is writing goes on from its own copy, and leaves the signer out."""
    Upload.objects.filter(job__in=jobs).delete()
    report = JobReport(notes=[_("Its files were deleted when a signer withdrew. Upload the others again.")])
    stopped = Job.objects.filter(pk__in=[job.pk for job in jobs]).exclude(
        state=Job.State.RUNNING, applied__isnull=False
    )
    stopped.update(state=Job.State.FAILED, plan={}, report=report.as_stored())


def delete_references(dictionary: Dictionary, references: QuerySet[Reference]) -> None:
    """With all that was made from them: vectors, videos, exports and fine-tuned encoders."""
    signs = dict(references.values_list("pk", "sign"))
    delete_with_videos(references)
    # Hidden and not deleted, since editors may have written in it.
    emptied = dictionary.signs.filter(pk__in=set(signs.values()), contributed=True, references=None)
    publish(emptied, None, published=False)
    references_withdrawn.send(Reference, dictionary=dictionary)
    encoders = [each.pk for each in dictionary.tuned_encoders.all() if signs.keys() & each.trained_on]
    if encoders:
        retire_encoders.enqueue(dictionary.pk, encoders)


@task()
def retire_encoders(dictionary: int, encoders: list[int]) -> None:
    for each in Dictionary.objects.filter(pk=dictionary, tuned_encoder__in=encoders):
        activate(each, None)
    TunedEncoder.objects.filter(pk__in=encoders).delete()
