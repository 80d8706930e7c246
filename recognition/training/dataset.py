"""The training data: each take as recorded and as a webcam might see it, and some non-signs."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .. import webcam
from ..formats.packs import LabelledClip
from ..landmarks import Floats
from ..non_signs import non_sign
from ..trimming import traced
from .augmentation import augment
from .config import TrainConfig

RENEWAL_EPOCHS = 8  # imitating a webcam is slow, so an imitation is kept for this long


class Batch(NamedTuple):
    steps: Floats  # the signs, then the non-signs
    takes: list[int]


class TrainingSet:
    """Each epoch depends on the seed and its own number alone, so a resumed run is the same run."""

    def __init__(self, examples: Sequence[LabelledClip], config: TrainConfig) -> None:
        self.config = config
        takes = defaultdict(list)
        for row, example in enumerate(examples):
            takes[example.take or row].append(example)
        traces = [(filed, traced(filed[0].clip)) for filed in takes.values()]
        usable = [(filed, trace) for filed, trace in traces if trace is not None]
        self.clips = [filed[0].clip for filed, _trace in usable]
        self.traces = np.stack([trace for _filed, trace in usable])
        self.glosses = sorted({example.gloss for filed, _trace in usable for example in filed})
        number = {gloss: place for place, gloss in enumerate(self.glosses)}
        self.labels = [sorted({number[example.gloss] for example in filed}) for filed, _trace in usable]
        self.digest = hashlib.sha256(self.traces.tobytes() + str(self.labels).encode()).hexdigest()
        self.batch = min(config.batch, len(self.clips))
        self.batches = len(self.clips) // self.batch
        self.imitations: dict[tuple[bool, int], tuple[int, Floats | None]] = {}

    def imitation(self, take: int, epoch: int, *, is_sign: bool = True) -> Floats | None:
        turn = (epoch + take) // RENEWAL_EPOCHS
        if self.imitations.get((is_sign, take), (-1,))[0] != turn:
            rng = np.random.default_rng([self.config.seed, is_sign, take, turn])
            clip = self.clips[take] if is_sign else non_sign(self.clips[take], rng)
            self.imitations[is_sign, take] = (
                turn,
                traced(webcam.at_home(clip, rng) if is_sign or take % 2 else clip),
            )
        return self.imitations[is_sign, take][1]

    def epoch(self, epoch: int) -> Iterator[Batch]:
        rng = np.random.default_rng([self.config.seed, epoch])
        order = rng.permutation(len(self.clips))[: self.batches * self.batch]
        for takes in order.reshape(self.batches, self.batch).tolist():
            imitated = (
                self.imitation(take, epoch) if rng.random() < self.config.webcam_share else None
                for take in takes
            )
            signs = [
                self.traces[take] if trace is None else trace
                for take, trace in zip(takes, imitated, strict=True)
            ]
            sources = rng.integers(
                len(self.clips) // 4 + 1, size=round(self.batch * self.config.non_sign_share)
            ).tolist()
            others = [self.imitation(take, epoch, is_sign=False) for take in sources]
            traces = np.stack([*signs, *(trace for trace in others if trace is not None)])
            yield Batch(augment(traces, self.config, rng), takes)

    def targets(self, takes: Sequence[int]) -> Floats:
        """(signs, glosses). A take that is filed under several glosses shares its weight."""
        targets = np.zeros((len(takes), len(self.glosses)), np.float32)
        for row, take in enumerate(takes):
            targets[row, self.labels[take]] = 1 / len(self.labels[take])
        return targets
