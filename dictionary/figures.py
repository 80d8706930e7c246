"""Which of a sign's references can be shown, and their drawings."""

from typing import Any

from django.db.models import QuerySet

from recognition.storage import motion_from_bytes

from .drawing import draw
from .models import Reference, Sign

MAX_CHOICES = 8


def with_figures() -> QuerySet[Reference]:
    """Recorded references come before computed ones."""
    return Reference.objects.filter(figure__isnull=False).defer("clip").order_by("computed", "pk")


def drawing_of(reference: Reference, *, still: bool = False) -> str:
    assert reference.figure is not None
    return draw(motion_from_bytes(reference.figure), f"r{reference.pk}", still=still)


def players_for(sign: Sign, wanted: str) -> dict[str, Any]:
    """The reference that an entry plays, and the others that it offers."""
    shown = with_figures().filter(sign=sign)
    choices = list(shown[:MAX_CHOICES])
    if not choices:
        return {}
    playing = (shown.filter(pk=wanted).first() if wanted.isdecimal() else None) or choices[0]
    return {"reference": playing, "drawing": drawing_of(playing), "choices": choices}
