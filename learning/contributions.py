"""What visitors contribute. Nothing is public, or searched, until an editor accepts it."""

import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath

import numpy as np
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dictionary.editing.actions import EditError, note_edit, publish
from dictionary.editing.resolver import How, Resolver
from dictionary.formats.files import MB
from dictionary.importing.new_signs import NEW_SIGNS
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Reference, Sign
from dictionary.references.duplicates import look_for_duplicates_soon
from dictionary.references.productions import Source
from dictionary.references.storage import ReferenceWriter
from dictionary.references.withdrawal import delete_references
from dictionary.search.by_sign import recogniser_of
from dictionary.search.headwords import headwords_of
from dictionary.videos.storage import local_copy
from dictionary.videos.transcoding import SIGN_SECONDS
from recognition.cleaning import clean
from recognition.clip import Clip, ClipError
from recognition.figures.body import figure_of
from recognition.storage import clip_from_bytes, clip_to_bytes, motion_to_bytes

from .models import Contribution, Submission, digest, new_secret

MAX_SUBMISSION_BYTES = 40 * MB
MAX_TAKES = 10
MAX_WAITING = 5000
MAX_WAITING_BYTES = 2000 * MB
CONSENT = {
    False: gettext_lazy(
        "I agree: this site may keep the points of my hands, arms and face, show them to everyone as a drawn "
        "figure, and use them to improve the search. I can take this back at any time."
    ),
    True: gettext_lazy(
        "I agree: this site may keep my video and its points, show them to everyone, and use them to improve "
        "the search. People can recognise me. I can take this back at any time."
    ),
}


@dataclass(frozen=True)
class SubmittedTake:
    kind: str
    clip: Clip
    sign: int | None = None
    word: str = ""
    video: UploadedFile | None = None


def waiting_in(dictionary: Dictionary) -> QuerySet[Contribution]:
    return Contribution.objects.filter(submission__dictionary=dictionary, state=Contribution.State.WAITING)


def neediest(dictionary: Dictionary, count: int) -> list[int]:
    """The signs with the fewest references, counting those that wait for review."""
    index = recogniser_of(dictionary).index
    references = dict(zip(index.signs.tolist(), index.counts.tolist(), strict=True))
    waiting = dict(waiting_in(dictionary).order_by().values_list("sign").annotate(Count("pk")))
    signs = np.random.default_rng().permutation(list(headwords_of(dictionary))).tolist()
    return sorted(signs, key=lambda sign: references.get(sign, 0) + waiting.get(sign, 0))[:count]


def video_suffix(video: UploadedFile) -> str:
    """By its first bytes. No decoder sees a stranger's file until an editor has watched it."""
    start = video.read(12)
    video.seek(0)
    if start.startswith(b"\x1aE\xdf\xa3"):
        return "webm"
    if start[4:8] == b"ftyp":
        return "mp4"
    raise ClipError("bad_video", "A video must be WebM or MP4.")


def submit(dictionary: Dictionary, takes: list[SubmittedTake]) -> str:
    """Returns the secret of the link that withdraws it."""
    queue = waiting_in(dictionary).aggregate(count=Count("pk"), size=Sum("size", default=0))
    if queue["count"] >= MAX_WAITING or queue["size"] >= MAX_WAITING_BYTES:
        raise ClipError("queue_full", "Too many contributions are waiting for an editor.")
    contributions = []
    for take in takes:
        if take.clip.seconds[-1] > SIGN_SECONDS + 1:
            raise ClipError("too_large", f"A sign lasts at most {SIGN_SECONDS} seconds.")
        clip = clip_to_bytes(take.clip)
        figure = motion_to_bytes(figure_of(clean(take.clip)))
        contribution = Contribution(
            kind=take.kind, sign_id=take.sign, word=take.word, clip=clip, figure=figure, size=len(clip)
        )
        if take.video:
            take.video.name = f"take.{video_suffix(take.video)}"
            contribution.size += take.video.size or 0
        contributions.append(contribution)
    for contribution, take in zip(contributions, takes, strict=True):
        if take.video:
            contribution.video.save(str(take.video.name), take.video, save=False)
    secret = new_secret()
    with transaction.atomic():
        consent = CONSENT[any(take.video for take in takes)]
        submission = dictionary.submissions.create(digest=digest(secret), consent=str(consent))
        submission.contributions.add(*contributions, bulk=False)
    return secret


def key_of(contribution: Contribution) -> str:
    # Stored references hold this prefix, and a withdrawal finds them by it.
    return f"gift:{contribution.submission.digest[:16]}:{contribution.pk}"


def accept(contribution: Contribution, gloss: str, editor: User) -> None:
    """An unknown gloss becomes a new sign."""
    dictionary = contribution.submission.dictionary
    report = JobReport()
    resolver = Resolver(dictionary)
    found = resolver.by_name(gloss)
    if found.how in (How.DELETED, How.SEVERAL):
        raise EditError(resolver.why_not(found))
    if found.sign and not Sign.objects.published().filter(pk=found.sign).exists():
        cause = _("%s is a draft, so nobody would find it. Publish that sign first, or give another gloss.")
        raise EditError(cause % resolver.glosses[found.sign])
    with tempfile.TemporaryDirectory() as scratch:
        video = (
            local_copy(contribution.video, Path(scratch, PurePath(str(contribution.video)).name))
            if contribution.video
            else None
        )
        # As a span, so that the upload itself, with any sound or place in it, is not kept.
        source = Source(
            gloss,
            gloss,
            {"signer": str(contribution.submission), "source": _("A contributor")},
            partial(clip_from_bytes, contribution.clip),
            video,
            (0, SIGN_SECONDS * 1000),
            key_of(contribution),
        )
        ReferenceWriter(resolver, editor, report, publishes_signs=False).add([source])
    references = Reference.objects.filter(sign__dictionary=dictionary, key=source.key)
    with transaction.atomic():
        dictionary.lock()
        reference = references.first()
        still_there = waiting_in(dictionary).filter(pk=contribution.pk).first()
        if reference and still_there:
            # Only now is a new sign public: a withdrawal meanwhile would have left it empty.
            if report.counts.get(NEW_SIGNS):
                created = dictionary.signs.filter(pk=reference.sign_id)
                created.update(contributed=True)
                publish(created, editor, published=True)
            still_there.sign = reference.sign
            still_there.reference = reference
            decide(still_there, Contribution.State.ACCEPTED)
            note_edit(reference.sign_id, editor, _("Accepted a contribution"))
            return look_for_duplicates_soon(dictionary)
        # A colleague may have accepted it meanwhile, and theirs stays.
        accepted = Contribution.objects.filter(pk=contribution.pk, reference__isnull=False).values(
            "reference"
        )
        if (unwanted := references.exclude(pk__in=accepted)).exists():
            delete_references(dictionary, unwanted)
    raise EditError(report.refused[0][1] if report.refused else no_longer_waiting())


def no_longer_waiting() -> str:
    return _("It is no longer waiting: it has been decided or withdrawn.")


@transaction.atomic
def decline(contribution: Contribution) -> None:
    dictionary = contribution.submission.dictionary
    dictionary.lock()
    if not waiting_in(dictionary).filter(pk=contribution.pk).exists():
        raise EditError(no_longer_waiting())
    decide(contribution, Contribution.State.DECLINED)


def decide(contribution: Contribution, state: Contribution.State) -> None:
    contribution.state = state
    contribution.clip = b""
    contribution.figure = b""
    contribution.size = 0
    contribution.video = ""
    contribution.save()


@transaction.atomic
def withdraw_submission(submission: Submission) -> None:
    submission.dictionary.lock()
    # By key, which finds one that is being accepted at this moment too.
    keys = [key_of(each) for each in submission.contributions.defer("clip", "figure")]
    if (
        references := Reference.objects.filter(sign__dictionary=submission.dictionary, key__in=keys)
    ).exists():
        delete_references(submission.dictionary, references)
    submission.delete()
