"""Fitting the starter dictionary to landmark packs."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from recognition.averaging import LOOSE, TIGHT, Comparison, Take, take_of
from recognition.cleaning import clean
from recognition.encoder import Encoder
from recognition.evaluation.trial import encode
from recognition.landmarks import Floats
from recognition.packs import Example, synonyms_in
from recognition.storage import motion_to_bytes, vectors_to_bytes

from .archive import Starter, StarterSign, Variant


def build_starter(examples: list[Example], encoder: Encoder) -> Starter:
    """Test signers are left out, so that the starter can be measured on them."""
    examples = [example for example in examples if example.split != "test"]
    encoded = encode(encoder, examples)
    rows_of = defaultdict(list)
    takes = {}
    for row in np.flatnonzero(encoded.usable).tolist():
        rows_of[examples[row].gloss].append(row)
        takes[row] = take_of(examples[row].signer, clean(examples[row].clip))
    synonyms = synonyms_in(examples)

    signs = []
    for gloss, own in sorted(rows_of.items()):
        others = sorted(synonyms.get(gloss, set()) & rows_of.keys())
        # Synonyms lend their signers, and a video filed twice is still one take.
        pool = {examples[row].take or row: row for other in others for row in rows_of[other]}
        lent = [row for take, row in pool.items() if take not in {examples[each].take for each in own}]
        variants = variants_of([takes[row] for row in own + lent], encoded.vectors[own])
        signs.append(StarterSign(gloss, [gloss], others, variants))
    return Starter(encoder.id, signs)


def variants_of(takes: list[Take], vectors: Floats) -> list[Variant]:
    """The first takes are the sign's own, one for each vector."""
    comparison = Comparison(takes)

    def at(threshold: float) -> Iterator[Variant]:
        groups = [
            (group, [take for take in group if take < len(vectors)])
            for group in comparison.variants(threshold)
        ]
        for group, own in sorted(groups, key=lambda each: -len(each[1])):
            if own:
                figure = comparison.average(group)
                yield Variant(vectors_to_bytes(vectors[own]), motion_to_bytes(figure) if figure else b"")

    # A loose grouping more often mixes two signs, so it is only for those that would have no picture.
    variants = list(at(TIGHT))
    if not any(variant.figure for variant in variants):
        variants = list(at(LOOSE))
    unseen = b"".join(variant.vectors for variant in variants if not variant.figure)
    return [variant for variant in variants if variant.figure] + [Variant(unseen, b"")] * bool(unseen)
