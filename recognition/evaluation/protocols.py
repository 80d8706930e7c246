"""The model card's protocols, on the packs `wlasl`, `wlasl-reference` and `include50`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ..clip import Clip
from ..encoder import Encoder
from ..formats.packs import LabelledClip, read_pack, synonyms_in
from .trial import Encoded, Trial, encode, run_trial

Row = tuple[str, ...]
DRAWS = 10


def percent(*trials: Trial) -> str:
    return " / ".join(f"{np.mean([trial.top(places) for trial in trials]):.1f}" for places in (1, 10))


class Protocols:
    """`split` is "test" to report, and "val" to tune."""

    def __init__(self, encoder: Encoder, packs: Path, split: str = "test") -> None:
        self.encoder, self.packs, self.split = encoder, packs, split
        self.wlasl = read_pack(packs / "wlasl")
        self.training = [each for each in self.wlasl if each.split == "train" and not each.unseen_sign]
        self.examples = [each for each in self.wlasl if each.split == split and not each.unseen_sign]

    def encode(self, examples: Sequence[LabelledClip], clips: Iterable[Clip] | None = None) -> Encoded:
        return encode(self.encoder, examples, clips)

    @cached_property
    def references(self) -> Encoded:
        return self.encode(self.training)

    @cached_property
    def queries(self) -> Encoded:
        return self.encode(self.examples)

    def altered(
        self, change: Callable[[Clip, Generator], Clip], examples: list[LabelledClip] | None = None
    ) -> Encoded:
        rng, examples = np.random.default_rng(0), examples or self.examples
        return self.encode(examples, (change(each.clip, rng) for each in examples))


def accuracy_table(protocols: Protocols) -> Iterator[Row]:
    references, queries = protocols.references, protocols.queries
    synonyms = synonyms_in(protocols.wlasl)

    def row(name: str, references: Encoded, queries: Encoded) -> Row:
        strict, lenient = run_trial(references, queries), run_trial(references, queries, synonyms)
        return name, str(len(queries)), percent(strict), percent(lenient)

    yield "Protocol", "Queries", "Top-1 / top-10", "Synonyms credited"
    core = {each.gloss for each in protocols.training if each.core}
    yield row("A", references.of_signs(core), queries.of_signs(core))
    yield row("B", references, queries)
    if protocols.split != "test":
        return

    single = protocols.encode(read_pack(protocols.packs / "wlasl-reference"))
    unseen = [each for each in protocols.wlasl if each.unseen_sign and each.split != "train"]
    new = protocols.encode(unseen).of_signs(single.glosses)
    yield row("C", single, new)
    trained = set(references.glosses)
    wholly_new = [gloss for gloss in new.glosses if not synonyms.get(gloss, set()) & trained]
    yield row("C, no synonym in training", single, new.of_signs(wholly_new))

    indian = read_pack(protocols.packs / "include50")
    known = protocols.encode([each for each in indian if each.split == "train"])
    asked = protocols.encode([each for each in indian if each.split == "test"])
    yield "D", str(len(asked)), percent(run_trial(known, asked)), ""
    rng = np.random.default_rng(0)
    draws = [run_trial(known.one_of_each(rng), asked) for _draw in range(DRAWS)]
    yield "D, one clip", str(len(asked)), percent(*draws), ""
