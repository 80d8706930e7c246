"""The describer and the search by form, against ASL-LEX's coding.

python -m benchmarks.forms DATA
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from dictionary.starter.archive import STARTER, read_starter
from recognition.encoder import shipped_encoder, views_of
from recognition.form.asl_lex import COLUMNS, AslLex, Coding
from recognition.form.describer import shipped_describer
from recognition.form.descriptions import DESCRIPTION
from recognition.form.index import CHOICE_WEIGHT, FormIndex
from recognition.form.vocabulary import UNITS, SignForm
from recognition.formats.packs import LabelledClip, read_pack
from recognition.index import Index
from recognition.storage import vectors_from_bytes
from recognition.trimming import traced


def truth(coding: Coding, unit: str, *, strict: bool = False) -> str:
    """Rare handshapes share a value with a common one. Strictly, they can never be named rightly."""
    value = UNITS[unit].named_by(coding[COLUMNS[unit]]) or ""
    is_folded = (
        unit == "handshape"
        and value
        and UNITS[unit].values[value]["also"][0] != coding[COLUMNS[unit]].replace("_", "")
    )
    return coding[COLUMNS[unit]] if not value or (strict and is_folded) else value


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")


def accuracy(name: str, coded: list[tuple[LabelledClip, Coding]]) -> None:
    """A clip that cannot be described is a miss."""
    traces = [traced(example.clip) for example, _coding in coded]
    described = iter(
        shipped_describer().describe(views_of(np.stack([each for each in traces if each is not None])))
    )
    descriptions = [None if each is None else next(described) for each in traces]
    cells = []
    for unit, places in (("hands", 1), ("area", 1), ("handshape", 1), ("handshape", 3), ("movement", 1)):
        wanted = [truth(coding, unit, strict=True) for _example, coding in coded]
        named = [
            []
            if each is None
            else [UNITS[unit].names[code] for code in np.argsort(-each[unit].astype(int))[:places]]
            for each in descriptions
        ]
        right = np.mean([value in names for value, names in zip(wanted, named, strict=True)])
        commonest = sum(count for _value, count in Counter(wanted).most_common(places)) / len(wanted)
        cells.append(f"{100 * right:.1f} ({100 * commonest:.0f})")
    row(name, len(coded), *cells)


def choices_of(coding: Coding, *units: str) -> SignForm:
    return {unit: truth(coding, unit) for unit in units if truth(coding, unit) in UNITS[unit].values}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    lexicon, examples = AslLex(data / "files/asl-lex.csv"), read_pack(data / "landmarks/wlasl")
    coded = [(each, coding) for each in examples if (coding := lexicon.only(each.gloss))]
    row("Clips", "Number", "Hands", "Area", "Handshape", "Top 3", "Movement")
    accuracy(
        "Test signers, untrained signs",
        [each for each in coded if each[0].split == "test" and each[0].unseen_sign],
    )
    accuracy("Test signers, all signs", [each for each in coded if each[0].split == "test"])
    accuracy("All signers, untrained signs", [each for each in coded if each[0].unseen_sign])

    starter = read_starter(STARTER)
    number = {sign.gloss: place for place, sign in enumerate(starter.signs)}
    variants = [(place, each) for place, sign in enumerate(starter.signs) for each in sign.variants]
    forms = FormIndex(
        np.frombuffer(b"".join(each.description for _sign, each in variants), DESCRIPTION),
        np.array([sign for sign, _each in variants]),
        {},
    )
    untrained = {
        number[each.gloss]: coding for each, coding in coded if each.unseen_sign and each.gloss in number
    }

    def mistaken(choices: SignForm) -> SignForm:
        unit = UNITS["handshape"]
        return choices | {
            "handshape": unit.names[
                np.argsort(unit.distances[unit.names.index(choices.get("handshape", "index"))])[1]
            ]
        }

    ways: dict[str, Callable[[Coding], SignForm]] = {
        "Handshape, area and hands": lambda coding: choices_of(coding, "handshape", "area", "hands"),
        "And movement": lambda coding: choices_of(coding, *COLUMNS),
        "Those four, with the nearest wrong handshape": lambda coding: mistaken(choices_of(coding, *COLUMNS)),
    }
    row(f"Choices, for {len(untrained)} untrained signs", "In the first 20", "In the first 48")
    for name, way in ways.items():
        ranked = [(sign, forms.rank(way(coding))) for sign, coding in untrained.items()]
        row(
            name,
            *(100 * float(np.mean([sign in signs[:most] for sign, signs in ranked])) for most in (20, 48)),
        )

    encoder = shipped_encoder()
    vectors = [vectors_from_bytes(each.vectors, encoder.size) for _sign, each in variants]
    owners = np.repeat([sign for sign, _each in variants], list(map(len, vectors)))
    index = Index(np.concatenate(vectors), owners, owners)
    queries = [
        (number[each.gloss], encoder.embed(trace[None]).vectors[0], coding)
        for each, coding in coded
        if each.split == "test" and each.gloss in number and (trace := traced(each.clip)) is not None
    ]
    missed = [query for query in queries if query[0] not in index.rank(query[1]).signs[:10]]
    for units in (("handshape",), ("handshape", "area")):
        found = 0
        for sign, vector, coding in missed:
            bonus = (
                forms.log_chances_of(index.signs, choices_of(coding, *units))
                * CHOICE_WEIGHT
                / encoder.calibration.sharpness
            )
            found += sign in index.rank(vector, bonus).signs[:10]
        print(
            f"Choosing {' and '.join(units)} brings {found} of {len(missed)} missed searches (of "
            f"{len(queries)}) into the top ten"
        )


if __name__ == "__main__":
    main()
