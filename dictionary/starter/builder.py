"""Fitting the starter dictionary to landmark packs."""

from collections import defaultdict
from contextlib import suppress

import numpy as np

from recognition.cleaning import clean
from recognition.clip import ClipError
from recognition.encoder import Encoder, views_of
from recognition.figures.averaging import LOOSE, TIGHT, Comparison, SignerTrace, signer_trace
from recognition.form.describer import shipped_describer
from recognition.form.descriptions import Descriptions, pooled
from recognition.formats.packs import LabelledClip, synonyms_in
from recognition.landmarks import Floats
from recognition.motion import Motion
from recognition.storage import motion_to_bytes, vectors_to_bytes
from recognition.trimming import trace

from .archive import Starter, StarterSign, Variant


def build_starter(examples: list[LabelledClip], encoder: Encoder) -> Starter:
    """Test signers are left out, so that the starter can be measured on them."""
    examples = [example for example in examples if example.split != "test"]
    rows_of = defaultdict(list)
    takes = {}
    traces = []
    for row, example in enumerate(examples):
        with suppress(ClipError):
            motion = clean(example.clip)
            takes[row] = signer_trace(example.signer, motion)
            rows_of[example.gloss].append(row)
            traces.append(trace(motion))
    views = views_of(np.stack(traces))
    describer = shipped_describer()
    vectors = encoder.embed_views(views).vectors
    descriptions = describer.describe(views)
    synonyms = synonyms_in(examples)

    signs = []
    for gloss, own in sorted(rows_of.items()):
        others = sorted(synonyms.get(gloss, set()) & rows_of.keys())
        # Synonyms lend their signers, and a video filed twice is still one take.
        pool = {examples[row].take or row: row for other in others for row in rows_of[other]}
        lent = [row for take, row in pool.items() if take not in {examples[each].take for each in own}]
        places = np.searchsorted(list(takes), own)
        variants = variants_of([takes[row] for row in own + lent], vectors[places], descriptions[places])
        signs.append(StarterSign(gloss, [gloss], others, variants))
    return Starter(encoder.id, describer.id, signs)


def variants_of(takes: list[SignerTrace], vectors: Floats, descriptions: Descriptions) -> list[Variant]:
    """The first takes are the sign's own, one for each vector."""
    comparison = Comparison(takes)

    def at(threshold: float) -> list[tuple[list[int], Motion | None]]:
        groups = [
            (group, [take for take in group if take < len(vectors)])
            for group in comparison.variants(threshold)
        ]
        return [
            (own, comparison.average(group))
            for group, own in sorted(groups, key=lambda each: -len(each[1]))
            if own
        ]

    def variant(own: list[int], figure: Motion | None) -> Variant:
        description = pooled(descriptions[own], np.zeros(len(own), np.intp))
        return Variant(
            vectors_to_bytes(vectors[own]), motion_to_bytes(figure) if figure else b"", description.tobytes()
        )

    # A loose grouping more often mixes two signs, so it is only for those that would have no picture.
    groups = at(TIGHT)
    if not any(figure for _own, figure in groups):
        groups = at(LOOSE)
    unseen = [take for own, figure in groups if not figure for take in own]
    return [variant(own, figure) for own, figure in groups if figure] + (
        [variant(unseen, None)] if unseen else []
    )
