"""The corpus's part in what is done to signs and signers."""

from typing import Any

from django.dispatch import receiver

from dictionary.editing.actions import signs_merged
from dictionary.models import Dictionary, Sign
from dictionary.references.withdrawal import signer_withdrawn, spellings


@receiver(signs_merged)
def move_occurrences(*, kept: Sign, merged: Sign, senses: dict[int, int | None], **others: Any) -> None:
    for old, new in senses.items():
        merged.occurrences.filter(sense=old).update(sense=new)
    merged.occurrences.update(sign=kept)


@receiver(signer_withdrawn)
def delete_recordings(*, dictionary: Dictionary, signer: str, **others: Any) -> list[int]:
    recordings = dictionary.recordings.filter(signer__in=spellings(signer, dictionary.recordings.all()))
    videos = [video for video in recordings.values_list("video", flat=True) if video]
    recordings.delete()
    return videos
