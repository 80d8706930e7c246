"""Finding signs by their form: by a few choices, or by a whole transcription."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from ..landmarks import Floats, Indices
from .descriptions import CERTAIN, Descriptions, pooled
from .vocabulary import MAIN_SLOTS, PLACE, SLOTS, UNKNOWN, SignForm, codes_of, form_of

MAX_VARIANTS = 8
ALWAYS_SHOWN = 48
CHOICE_WEIGHT = 1.5  # of someone's choices, against the evidence of their signing
# What a minimal pair may differ in.
PARAMETERS = {
    "handshape": ("handshape", "end_handshape", "passive_handshape"),
    "place": ("area", "height"),
    "movement": ("movement", "end_movement"),
    "orientation": ("orientation",),
    "hands": ("hands",),
}


def decode(query: Indices, codes: np.ndarray, distances: Sequence[Floats]) -> Floats:
    """How far each of the coded signs, (signs, slots), is from the query. `distances` has a table for
    each slot.
    """
    total = np.zeros(len(codes), np.float32)
    for slot in np.flatnonzero(query != UNKNOWN).tolist():
        # The extra value is what UNKNOWN picks.
        total += np.append(distances[slot][query[slot]], np.float32(0.8))[codes[:, slot]]
    return total


class FormIndex:
    """A linguist's value replaces the computed one, slot by slot."""

    def __init__(self, descriptions: Descriptions, owners: Indices, curated: dict[int, SignForm]) -> None:
        self.signs = np.union1d(owners, np.fromiter(curated, np.intp))
        self.codes = np.full((len(self.signs), len(SLOTS)), UNKNOWN, np.int8)
        order = np.argsort(owners, kind="stable")
        described, starts, groups = np.unique(owners[order], return_index=True, return_inverse=True)
        self.codes[self.signs.searchsorted(described)] = pooled(descriptions[order], groups)["codes"]
        kept = np.arange(len(order)) - starts[groups] < MAX_VARIANTS
        self.variants = descriptions[order][kept]
        self.owners = self.signs.searchsorted(owners[order][kept])
        self.shares = self.variants["takes"] / np.bincount(self.owners, self.variants["takes"])[self.owners]
        self.has_variants = np.isin(self.signs, described)
        self.curated = np.zeros(self.codes.shape, bool)
        for sign, form in curated.items():
            place = self.signs.searchsorted(sign)
            codes = codes_of(form)
            self.curated[place] = codes != UNKNOWN
            np.copyto(self.codes[place], codes, where=codes != UNKNOWN)

    def updated(self, signs: set[int], new: "FormIndex") -> "FormIndex":
        """With whatever `new` has in place of these signs."""
        index = copy(self)
        kept = ~np.isin(self.signs, list(signs))
        places = self.signs[kept].searchsorted(new.signs)
        for name in ("signs", "codes", "curated", "has_variants"):
            setattr(index, name, np.insert(getattr(self, name)[kept], places, getattr(new, name), 0))
        rows = kept[self.owners]
        index.variants = np.concatenate([self.variants[rows], new.variants])
        index.shares = np.concatenate([self.shares[rows], new.shares])
        index.owners = index.signs.searchsorted(
            np.concatenate([self.signs[self.owners[rows]], new.signs[new.owners]])
        )
        return index

    def form(self, sign: int) -> tuple[SignForm, set[str]]:
        """Its form, and the slots in it that are computed."""
        place = self.signs.searchsorted(sign)
        if place == len(self.signs) or self.signs[place] != sign:
            return {}, set()
        form = form_of(self.codes[place])
        return form, {name for name in form if not self.curated[place, PLACE[name]]}

    def log_chances(self, choices: SignForm) -> Floats:
        """For each sign, how likely someone who means it is to make these choices."""
        of_signs = np.ones(len(self.signs))
        of_variants = self.shares
        for name, value in choices.items():
            unit = SLOTS[name].unit
            place = PLACE[name]
            picked = unit.choices[:, unit.names.index(value)]
            by_code = np.append(picked, picked.mean() / 2)[self.codes[:, place]]
            if name in MAIN_SLOTS:
                is_computed = self.has_variants & ~self.curated[:, place]
                of_variants = of_variants * np.where(
                    is_computed[self.owners], self.variants[name] @ picked / CERTAIN, 1
                )
                by_code[is_computed] = 1
            of_signs *= by_code
        return np.log(
            of_signs * np.where(self.has_variants, np.bincount(self.owners, of_variants, len(self.signs)), 1)
        )

    def log_chances_of(self, signs: Indices, choices: SignForm) -> Floats:
        """For any signs, against the likeliest. One without a form is as likely as most."""
        chances = self.log_chances(choices)
        if not len(chances):
            return np.zeros(len(signs), np.float32)
        places = self.signs.searchsorted(signs).clip(max=len(chances) - 1)
        return np.where(self.signs[places] == signs, chances[places], np.median(chances)) - chances.max()

    def rank(self, choices: SignForm) -> list[int]:
        """The closest signs first. Among several choices, one may be wrong."""
        order = np.argsort(-self.log_chances(choices), kind="stable")
        wanted = codes_of(choices)
        wrong = (self.codes != wanted)[:, wanted != UNKNOWN].sum(1)[order]
        return list(
            self.signs[order[(wrong <= (len(choices) > 1)) | (np.arange(len(order)) < ALWAYS_SHOWN)]].tolist()
        )

    def look_up(self, form: SignForm) -> list[int]:
        distances = decode(codes_of(form), self.codes, [slot.unit.distances for slot in SLOTS.values()])
        return list(self.signs[np.argsort(distances, kind="stable")[:ALWAYS_SHOWN]].tolist())

    def minimal_sets(self, parameter: str, *, confirmed: bool = False) -> list[list[int]]:
        """Signs that differ in this parameter and in no other, the smallest sets first."""
        own = [PLACE[name] for name in PARAMETERS[parameter]]
        names = {name for names in PARAMETERS.values() for name in names} - set(PARAMETERS[parameter])
        rest = [PLACE[name] for name in names if (parameter, name) != ("hands", "passive_handshape")]
        main = [PLACE[name] for name in MAIN_SLOTS]
        usable = (self.curated[:, main] if confirmed else self.codes[:, main] != UNKNOWN).all(1)
        codes = self.codes[usable][:, sorted(rest) + own]
        order = np.lexsort(codes.T[::-1])
        codes = codes[order]
        signs = self.signs[usable][order].tolist()
        starts = np.flatnonzero(np.diff(codes[:, : len(rest)], axis=0, prepend=UNKNOWN - 1).any(1))
        stops = np.append(starts[1:], len(codes))[: len(starts)]
        differ = (codes[starts] != codes[stops - 1]).any(1)
        return sorted(
            (signs[start:stop] for start, stop in zip(starts[differ], stops[differ], strict=True)), key=len
        )
