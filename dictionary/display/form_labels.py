"""A form as pages and the API show it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recognition.form.transcription import transcribe
from recognition.form.vocabulary import HANDS, MAIN_SLOTS, MOMENTS, SLOTS, SignForm

from .form_icons import sprite_url

UNIT_NAMES = {
    "hands": gettext_noop("Hands"),
    "area": gettext_noop("Place"),
    "handshape": gettext_noop("Handshape"),
    "orientation": gettext_noop("Palm"),
    "height": gettext_noop("Height"),
    "side": gettext_noop("Side"),
    "depth": gettext_noop("Distance"),
    "movement": gettext_noop("Movement"),
    "end_movement": gettext_noop("Movement"),
}
PART_NAMES = {
    ("active", "start"): gettext_noop("Main hand, at the start"),
    ("active", "end"): gettext_noop("Main hand, at the end"),
    ("passive", "start"): gettext_noop("Other hand, at the start"),
    ("passive", "end"): gettext_noop("Other hand, at the end"),
}
PICKED = ("handshape", "area", "movement", "hands")
LAYOUT = [
    (part, [name for name, slot in SLOTS.items() if (slot.hand, slot.moment) == part]) for part in PART_NAMES
]


class Value(NamedTuple):
    slot: str
    name: str
    label: str
    picture: str


class Question(NamedTuple):
    slot: str
    label: str
    values: list[Value]
    chosen: Value | None


def value_of(slot: str, name: str) -> Value:
    unit = SLOTS[slot].unit
    return Value(slot, name, _(unit.values[name]["label"]), f"{sprite_url()}#{unit.name}-{name}")


def values_of(form: SignForm, slots: Iterable[str]) -> list[Value]:
    return [value_of(slot, form[slot]) for slot in slots if slot in form]


def questions(slots: Iterable[str], form: SignForm) -> list[Question]:
    return [
        Question(
            slot,
            _(UNIT_NAMES[SLOTS[slot].unit.name]),
            [value_of(slot, name) for name in SLOTS[slot].unit.names],
            value_of(slot, form[slot]) if slot in form else None,
        )
        for slot in slots
    ]


def picker(choices: SignForm) -> list[Question]:
    """The usual four, and whatever else a link has chosen."""
    return questions(dict.fromkeys([*PICKED, *choices]), choices)


def shown_form(form: SignForm, computed: set[str]) -> dict[str, Any]:
    main = values_of(form, PICKED)
    return {
        "main": main,
        "parts": [
            (_(PART_NAMES[part]), values) for part, slots in LAYOUT if (values := values_of(form, slots))
        ],
        "computed": any(value.slot in computed for value in main),
        "parts_computed": bool(computed),
        "transcription": transcribe(form),
    }


def form_json(form: SignForm, computed: Iterable[str]) -> dict[str, Any] | None:
    if not form:
        return None
    hands: dict[str, Any] = dict.fromkeys(HANDS)
    for name, value in form.items():
        slot = SLOTS[name]
        if slot.hand:
            hands[slot.hand] = hands[slot.hand] or {moment: {} for moment in MOMENTS}
            hands[slot.hand][slot.moment][slot.unit.name.removeprefix("end_")] = value
    main = {name: form.get(name) for name in MAIN_SLOTS} | {
        "hands": int(form["hands"]) if "hands" in form else None
    }
    return main | hands | {"transcription": transcribe(form), "computed": bool(computed)}
