"""The slots of a form, the values that each can have, and how alike those are."""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..landmarks import Floats

SignForm = dict[
    str, str
]  # from the name of a slot to the name of a value; a slot that is not known is absent

# Degrees at a finger's three joints.
POSTURES = {
    "e": (0, 0, 0),
    "f": (75, 5, 0),
    "c": (25, 40, 30),
    "h": (0, 85, 65),
    "o": (42, 52, 38),
    "k": (85, 100, 60),
}
# From the thumb's place: how far it is out to the side, and how far in front.
THUMBS = {
    "out": (1, 0),
    "beside": (0.5, 0),
    "across": (0, 0.3),
    "facing": (0.4, 1),
    "1": (0.2, 0.8),
    "2": (0.1, 0.8),
}
NEAR_MOVEMENTS = [
    ("straight", "curved"),
    ("curved", "circle"),
    ("straight", "back-and-forth"),
    ("zigzag", "back-and-forth"),
    ("none", "straight"),
]
NEAR_AREAS = [("hand", "neutral"), ("hand", "arm"), ("body", "neutral"), ("head", "body")]
# How people choose: the value itself, one like it, or any other.
EXACT = 0.85
LIKE = 0.12
ASTRAY = 0.03


@dataclass(frozen=True, eq=False)
class Unit:
    name: str
    values: dict[str, dict[str, Any]]

    @cached_property
    def names(self) -> list[str]:
        return list(self.values)

    @cached_property
    def spellings(self) -> dict[str, str]:
        own = {squeezed(name): name for name in self.values}
        return own | {
            spelling: name for name, about in self.values.items() for spelling in about.get("also", ())
        }

    def named_by(self, text: str) -> str | None:
        """The value that another system's text means. In "chin > chest" or "arc down", the first part
        decides.
        """
        first = re.split(r"[>+,;:/]", text.strip())[0]
        candidates = [first, first.partition(" ")[0]] if self.name in ("area", "movement") else [first]
        return next(filter(None, (self.spellings.get(squeezed(each)) for each in candidates)), None)

    @cached_property
    def distances(self) -> Floats:
        """Between each two values: 0 for the same, about 0.5 for neighbours, and at most 1."""
        about = list(self.values.values())
        if self.name == "handshape":
            marks = np.array([handshape_marks(each) for each in about])
            apart = 0.3 + np.abs(marks[:, None] - marks).sum(-1) / 4
        elif "at" in about[0]:
            apart = np.abs(np.subtract.outer(*[np.arange(len(about))] * 2)) / 2
        else:
            near = {frozenset(pair) for pair in NEAR_MOVEMENTS + NEAR_AREAS}
            apart = np.array(
                [[0.6 if frozenset((a, b)) in near else 1 for a in self.names] for b in self.names]
            )
        return (apart.clip(0, 1) * (1 - np.eye(len(about)))).astype(np.float32)

    @cached_property
    def choices(self) -> Floats:
        """For each true value, the chance that someone picks each."""
        same = np.eye(len(self.names), dtype=np.float32)
        alike = np.exp(-8 * self.distances) * (1 - same)
        return EXACT * same + LIKE * alike / (alike.sum(1, keepdims=True) + 0.005) + ASTRAY / len(same)


def squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def handshape_marks(about: dict[str, Any]) -> list[float]:
    bends = [POSTURES[posture] for posture in about["fingers"]]
    fingers = [value for base, middle, _tip in bends for value in (base / 180, middle / 200)]
    return [*fingers, *THUMBS[about["thumb"]], about.get("spread", 0) / 3]


class Slot(NamedTuple):
    name: str
    unit: Unit
    hand: str = ""
    moment: str = ""


UNITS = {
    name: Unit(name, values)
    for name, values in tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8")).items()
}
HAND_UNITS = ("handshape", "orientation", "height", "side", "depth", "movement")
HANDS = ("active", "passive")
MOMENTS = ("start", "end")


def slot_name(hand: str, moment: str, unit: str) -> str:
    """The active hand at the start has the plain names: `handshape`, but `passive_end_handshape`."""
    of_hand = "passive_" if hand == "passive" else ""
    of_moment = "end_" if moment == "end" else ""
    return of_hand + of_moment + unit


SLOTS = {name: Slot(name, UNITS[name]) for name in ("hands", "area")} | {
    slot_name(hand, moment, unit): Slot(
        slot_name(hand, moment, unit), UNITS.get(f"{moment}_{unit}", UNITS[unit]), hand, moment
    )
    for hand in HANDS
    for moment in MOMENTS
    for unit in HAND_UNITS
}
MAIN_SLOTS = (
    "hands",
    "area",
    "handshape",
    "movement",
)  # the describer gives a chance for each of their values
PLACE = {name: place for place, name in enumerate(SLOTS)}
UNKNOWN = -1


def codes_of(form: SignForm) -> np.ndarray:
    """Each slot's value as its place in the unit: (slots,)."""
    return np.array(
        [slot.unit.names.index(form[name]) if name in form else UNKNOWN for name, slot in SLOTS.items()],
        np.int8,
    )


def form_of(codes: np.ndarray) -> SignForm:
    form = {
        name: slot.unit.names[code]
        for (name, slot), code in zip(SLOTS.items(), codes.tolist(), strict=True)
        if code != UNKNOWN
    }
    return {
        name: value
        for name, value in form.items()
        if form.get("hands") != "1" or SLOTS[name].hand != "passive"
    }
