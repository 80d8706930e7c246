"""This app's part in what is done to signs and signers."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from dictionary.editing.journal import RowChange, journal
from dictionary.editing.merging import signs_merged
from dictionary.models import Dictionary, Reference, Sign
from dictionary.references.withdrawal import Holding, signer_sought, spellings

from .models import Contribution, Item, Progress, Submission


@receiver(signs_merged)
def follow_merge(*, kept: Sign, merged: Sign, **others: Any) -> list[RowChange]:
    items = Item.objects.filter(sign=merged)
    progress = Progress.objects.filter(sign=merged)
    contributions = Contribution.objects.filter(sign=merged)
    with journal(*((each, ["sign_id"]) for each in (items, progress, contributions))) as rows:
        items.exclude(word_list__items__sign=kept).update(sign=kept)
        taken = Progress.objects.filter(sign=kept, learner=OuterRef("learner"), way=OuterRef("way"))
        progress.filter(~Exists(taken)).update(sign=kept)
        contributions.update(sign=kept)
    return rows


@receiver(signer_sought)
def find_submissions(*, dictionary: Dictionary, signer: str, **others: Any) -> Holding:
    names = spellings(signer, Reference.objects.filter(sign__dictionary=dictionary))
    submissions = dictionary.submissions.filter(contributions__reference__signer__in=names)
    return Holding(Submission.objects.filter(pk__in=submissions.values("pk")))
