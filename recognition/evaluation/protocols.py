"""The model card's protocols, on the landmark packs that it names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import permutations
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ..clip import Clip
from ..encoder import Encoder
from ..formats.packs import LabelledClip, PackError, read_pack, synonyms_in
from .trial import Encoded, Trial, encode, run_trial

Row = tuple[str, ...]
DRAWS = 10


def percent(*trials: Trial) -> str:
    return " / ".join(f"{np.mean([trial.top(places) for trial in trials]):.1f}" for places in (1, 10))


class Protocols:
    """`split` is "test" to report, and "val" to tune."""

    def __init__(self, encoder: Encoder, packs: Path, split: str = "test") -> None:
        self.encoder = encoder
        self.packs = packs
        self.split = split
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

    @cached_property
    def single_references(self) -> Encoded:
        return self.encode(read_pack(self.packs / "wlasl-reference"))

    @cached_property
    def synonyms(self) -> dict[str, set[str]]:
        return synonyms_in(self.wlasl)

    def row(self, name: str, references: Encoded, queries: Encoded) -> Row:
        """For queries in ASL, whose synonyms are known."""
        strict = run_trial(references, queries)
        lenient = run_trial(references, queries, self.synonyms)
        return name, str(len(queries)), percent(strict), percent(lenient)

    def altered(
        self, change: Callable[[Clip, Generator], Clip], examples: list[LabelledClip] | None = None
    ) -> Encoded:
        rng = np.random.default_rng(0)
        examples = examples or self.examples
        return self.encode(examples, (change(each.clip, rng) for each in examples))


def accuracy_table(protocols: Protocols) -> Iterator[Row]:
    yield "Protocol", "Queries", "Top-1 / top-10", "Synonyms credited"
    yield from new_signers(protocols)
    # The other protocols have no rows to tune on.
    if protocols.split != "test":
        return
    yield from new_signs(protocols)
    yield from new_language(protocols)
    for name, pack, measure in [("E", "beginners", beginners), ("F", "indian-pairs", another_dictionary)]:
        if (protocols.packs / pack).is_dir():
            yield from measure(protocols, read_pack(protocols.packs / pack))
        else:
            yield name, "0", f"Not run: there is no pack {pack}", ""


def new_signers(protocols: Protocols) -> Iterator[Row]:
    core = {each.gloss for each in protocols.training if each.core}
    yield protocols.row("A", protocols.references.of_signs(core), protocols.queries.of_signs(core))
    yield protocols.row("B", protocols.references, protocols.queries)


def new_signs(protocols: Protocols) -> Iterator[Row]:
    references = protocols.single_references
    unseen = [each for each in protocols.wlasl if each.unseen_sign and each.split != "train"]
    queries = protocols.encode(unseen).of_signs(references.glosses)
    yield protocols.row("C", references, queries)
    trained = set(protocols.references.glosses)
    wholly_new = [gloss for gloss in queries.glosses if not protocols.synonyms.get(gloss, set()) & trained]
    yield protocols.row("C, no synonym in training", references, queries.of_signs(wholly_new))


def new_language(protocols: Protocols) -> Iterator[Row]:
    indian = read_pack(protocols.packs / "include50")
    references = protocols.encode([each for each in indian if each.split == "train"])
    queries = protocols.encode([each for each in indian if each.split == "test"])
    yield "D", str(len(queries)), percent(run_trial(references, queries)), ""
    rng = np.random.default_rng(0)
    draws = [run_trial(references.one_of_each(rng), queries) for _draw in range(DRAWS)]
    yield "D, one clip", str(len(queries)), percent(*draws), ""


def beginners(protocols: Protocols, pack: list[LabelledClip]) -> Iterator[Row]:
    """Their takes search the clips that the starter dictionary is built from."""
    not_test = [each for each in protocols.wlasl if each.split != "test"]
    not_trained_on = [each for each in not_test if each.split != "train" or each.unseen_sign]
    starter = protocols.references + protocols.encode(not_trained_on) + protocols.single_references
    queries = protocols.encode([each for each in pack if each.checked]).of_signs(starter.glosses)
    yield protocols.row("E", starter, queries)


def another_dictionary(protocols: Protocols, pack: list[LabelledClip]) -> Iterator[Row]:
    """The pack has each word in two dictionaries, and each is searched with the other's clips."""
    sources = sorted({each.source for each in pack})
    if len(sources) != 2:
        raise PackError("The pack indian-pairs needs a column `source`, with two values.")
    encoded = {
        source: protocols.encode([each for each in pack if each.source == source]) for source in sources
    }
    trials = {
        searched: run_trial(encoded[searched], encoded[asked]) for searched, asked in permutations(sources)
    }
    count = sum(len(trial.queries) for trial in trials.values())
    yield "F", str(count), percent(*trials.values()), ""
    for source, trial in trials.items():
        yield f"F, in {source}", str(len(trial.queries)), percent(trial), ""
