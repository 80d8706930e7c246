"""How often attempts pass, and how often the feedback names what was altered.

python -m benchmarks.practice PACKS [--split val] [--encoder HELD_OUT.onnx]
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from dictionary.starter.archive import STARTER, read_starter
from recognition.cleaning import clean
from recognition.encoder import Encoder, shipped_encoder
from recognition.evaluation.trial import Encoded, encode
from recognition.figures.body import figure_of
from recognition.formats.packs import LabelledClip, read_pack
from recognition.landmarks import Floats
from recognition.motion import Motion, unit
from recognition.practice import PARAMETERS, compare, verdict
from recognition.storage import motion_from_bytes, vectors_from_bytes
from recognition.trimming import traced
from tests.support.mistakes import altered

OTHERS = 20
Signs = dict[str, list[tuple[Floats, Motion | None]]]  # each gloss's references: vectors and a figure


def vectors_of(signs: Signs) -> dict[str, Floats]:
    return {
        gloss: np.concatenate([vectors for vectors, _figure in references])
        for gloss, references in signs.items()
    }


def pass_rates(name: str, signs: Signs, queries: Encoded) -> None:
    vectors, rng = vectors_of(signs), np.random.default_rng(0)
    glosses, centres = list(vectors), unit(np.stack([each.sum(0) for each in vectors.values()]))
    right, wrong, alike = [], [], []
    for gloss, vector in zip(queries.glosses.tolist(), queries.vectors, strict=True):
        right.append(verdict(vector, vectors[gloss])[0])
        wrong += [
            verdict(vector, vectors[other])[0]
            for other in rng.choice(glosses, OTHERS).tolist()
            if other != gloss
        ]
        # A synonym that shares the sign's videos is the same sign.
        likeness = centres @ centres[glosses.index(gloss)]
        alike.append(verdict(vector, vectors[glosses[np.where(likeness > 0.9, -1, likeness).argmax()]])[0])
    print(f"| {name} | {len(right)} | {np.mean(right):.1%} | {np.mean(wrong):.2%} | {np.mean(alike):.1%} |")


def feedback_rates(
    name: str,
    encoder: Encoder,
    examples: list[LabelledClip],
    references_for: Callable[[LabelledClip], list[tuple[Floats, Motion | None]]],
) -> None:
    rng, named, tried = np.random.default_rng(0), Counter[str](), Counter[str]()
    for place, example in enumerate(examples):
        parameter, references = PARAMETERS[place % len(PARAMETERS)], references_for(example)
        shown = [(vectors, figure) for vectors, figure in references if figure]
        if (
            not shown
            or traced(example.clip) is None
            or (attempt := traced(altered(example.clip, parameter, rng))) is None
        ):
            continue
        vector, every = (
            encoder.embed(attempt[None]).vectors[0],
            np.concatenate([each for each, _figure in references]),
        )
        figure = max(shown, key=lambda each: (each[0] @ vector).max())[1]
        tried[parameter] += 1
        named[parameter] += (
            compare(encoder, attempt, figure, every).to_fix(passed=verdict(vector, every)[0]) == parameter
        )
    print(
        f"| {name} | {tried.total()} | {named.total() / tried.total():.1%} |",
        *(f"{named[each] / tried[each]:.0%} |" for each in PARAMETERS),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument(
        "--encoder", type=Path, help="one that never saw wlasl-reference, for the single references"
    )
    options = parser.parse_args()
    examples = [each for each in read_pack(options.packs / "wlasl") if each.split == options.split]
    shipped = shipped_encoder()
    other = Encoder(options.encoder.read_bytes()) if options.encoder else shipped
    starter: Signs = {
        sign.gloss: [
            (
                vectors_from_bytes(each.vectors, shipped.size),
                motion_from_bytes(each.figure) if each.figure else None,
            )
            for each in sign.variants
        ]
        for sign in read_starter(STARTER).signs
    }

    def alone(example: LabelledClip) -> list[tuple[Floats, Motion | None]]:
        return [(encode(other, [example]).vectors, figure_of(clean(example.clip)))]

    single = {
        each.gloss: alone(each)
        for each in read_pack(options.packs / "wlasl-reference")
        if traced(each.clip) is not None
    }
    print("| Dictionary | Attempts | Right sign passes | Another sign | Its nearest look-alike |")
    pass_rates("The starter", starter, encode(shipped, examples).of_signs(starter))
    pass_rates("One reference", single, encode(other, examples).of_signs(single))
    pass_rates(
        "One reference, untrained signs",
        single,
        encode(other, [each for each in examples if each.unseen_sign]).of_signs(single),
    )
    print("| Compared with | Altered clips | Named |", " | ".join(PARAMETERS), "|")
    usable = [each for each in examples if traced(each.clip) is not None]
    feedback_rates("The clip itself", other, usable, alone)
    feedback_rates("The starter", shipped, usable, lambda each: starter.get(each.gloss, []))
    feedback_rates("Another signer's one clip", other, usable, lambda each: single.get(each.gloss, []))


if __name__ == "__main__":
    main()
