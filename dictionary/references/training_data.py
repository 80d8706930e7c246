"""A dictionary's recorded references, as training and evaluation take them."""

from recognition.formats.packs import LabelledClip
from recognition.storage import clip_from_bytes

from ..models import Dictionary, Reference


def labelled_clips_of(dictionary: Dictionary) -> dict[int, LabelledClip]:
    """By the id of the reference."""
    references = Reference.objects.in_use().filter(sign__in=dictionary.signs.all(), tracking__gt=0)
    rows = references.values_list("pk", "sign__gloss", "landmarks__clip", "signer", "key")
    return {
        pk: LabelledClip(gloss, clip_from_bytes(clip), signer, key)
        for pk, gloss, clip, signer, key in rows.iterator()
    }
