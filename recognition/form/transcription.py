"""A form in one line: `2W 1e.d.ch.1.m.st>1e.d.ch.0.m.re 1234et.u.ch.1.m.no>1234et.u.ch.1.m.on`.

Hands and area, then the active and the passive hand, each as start>end. A `?` is a unit that is not known.
"""

import re

from .vocabulary import HAND_UNITS, HANDS, MOMENTS, SLOTS, SignForm, slot_name

MOMENT = r"\.".join([r"[\w?-]+"] * len(HAND_UNITS))
WHOLE = re.compile(rf"([12?])([a-z?]) ({MOMENT}>{MOMENT})(?: ({MOMENT}>{MOMENT}))?")


class TranscriptionError(ValueError):
    pass


def transcribe(form: SignForm) -> str:
    def code(name: str) -> str:
        return str(SLOTS[name].unit.values[form[name]]["code"]) if name in form else "?"

    hands = HANDS if any(SLOTS[name].hand == "passive" for name in form) else HANDS[:1]
    written = (
        ">".join(".".join(code(slot_name(hand, moment, unit)) for unit in HAND_UNITS) for moment in MOMENTS)
        for hand in hands
    )
    return f"{code('hands')}{code('area')} {' '.join(written)}" if form else ""


def read_transcription(text: str) -> SignForm:
    whole = WHOLE.fullmatch(" ".join(text.lower().split()))
    if not whole:
        raise TranscriptionError("A transcription is written like 1H 1e.b.mo.0.n.st>1e.b.ch.1.m.on")
    codes = [code for part in filter(None, whole.groups()) for code in re.split("[.>]", part)]
    form = {}
    for slot, code in zip(SLOTS.values(), codes, strict=False):
        named = [name for name, about in slot.unit.values.items() if about["code"].lower() == code]
        if named:
            form[slot.name] = named[0]
        elif code != "?":
            raise TranscriptionError(f"{code[:20]} is not a code for {slot.name}.")
    return form
