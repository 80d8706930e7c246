"""This app's part in what is done to signs and signers."""

from typing import Any

from django.dispatch import receiver

from dictionary.editing.actions import signs_merged
from dictionary.models import Dictionary, Sign
from dictionary.withdrawing import signer_withdrawn

from .models import Contribution, Item, Progress


@receiver(signs_merged)
def follow_merge(*, kept: Sign, merged: Sign, **others: Any) -> None:
    Item.objects.filter(sign=merged).exclude(word_list__items__sign=kept).update(sign=kept)
    Progress.objects.filter(sign=merged).exclude(learner__progress__sign=kept).update(sign=kept)
    Contribution.objects.filter(sign=merged).update(sign=kept)


@receiver(signer_withdrawn)
def delete_gifts(*, dictionary: Dictionary, signer: str, **others: Any) -> list[int]:
    dictionary.gifts.filter(contributions__reference__signer=signer).delete()
    return []
