"""Which of a sign's references can be shown, as a video or as a drawn figure."""

from typing import Any, NamedTuple

from django.db.models import F, Q
from django.db.models.lookups import IsNull

from recognition.storage import motion_from_bytes

from ..models import Reference, Sign
from ..models.references import ReferenceQuerySet
from ..text import id_in
from .figure import draw

MAX_CHOICES = 8


class Picture(NamedTuple):
    is_video: bool
    computed: bool
    credit: str


def showable(*, drafts: bool = False) -> ReferenceQuerySet:
    """Videos come first, and computed figures last."""
    references = Reference.objects.in_use() if drafts else Reference.objects.published()
    shown = references.filter(Q(video__isnull=False) | Q(figure__isnull=False))
    return shown.order_by(IsNull(F("video"), True).asc(), "computed", "pk")


def drawing_of(reference: Reference, *, still: bool = False) -> str:
    assert reference.figure is not None
    return draw(motion_from_bytes(reference.figure), f"r{reference.pk}", still=still)


def players_for(sign: Sign, wanted: str) -> dict[str, Any]:
    """The reference that an entry plays, and the others that it offers."""
    shown = showable().filter(sign=sign)
    choices = list(shown[:MAX_CHOICES])
    if not choices:
        return {}
    playing = (shown.filter(pk=id_in(wanted)).first() if wanted else None) or choices[0]
    return {
        "reference": playing,
        "drawing": "" if playing.video_id else drawing_of(playing),
        "choices": choices,
    }
