"""This app's part in what is done to signs and signers."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from dictionary.editing.actions import signs_merged
from dictionary.models import Dictionary, Reference, Sign
from dictionary.references.withdrawal import signer_withdrawn, spellings

from .models import Contribution, Item, Progress


@receiver(signs_merged)
def follow_merge(*, kept: Sign, merged: Sign, **others: Any) -> None:
    Item.objects.filter(sign=merged).exclude(word_list__items__sign=kept).update(sign=kept)
    taken = Progress.objects.filter(sign=kept, learner=OuterRef("learner"), way=OuterRef("way"))
    Progress.objects.filter(~Exists(taken), sign=merged).update(sign=kept)
    Contribution.objects.filter(sign=merged).update(sign=kept)


@receiver(signer_withdrawn)
def delete_submissions(*, dictionary: Dictionary, signer: str, **others: Any) -> list[int]:
    names = spellings(signer, Reference.objects.filter(sign__dictionary=dictionary))
    dictionary.submissions.filter(contributions__reference__signer__in=names).delete()
    return []
