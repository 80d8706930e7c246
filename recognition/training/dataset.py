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
        by_take = defaultdict(list)
        for row, example in enumerate(examples):
            by_take[example.take or row].append(example)
        self.clips = []
        traces = []
        glosses_by_take = []
        for filed in by_take.values():
            trace = traced(filed[0].clip)
            if trace is not None:
                self.clips.append(filed[0].clip)
                traces.append(trace)
                glosses_by_take.append({example.gloss for example in filed})
        self.traces = np.stack(traces)
        self.glosses = sorted(set[str]().union(*glosses_by_take))
        label_of = {gloss: label for label, gloss in enumerate(self.glosses)}
        self.labels = [sorted(label_of[gloss] for gloss in glosses) for glosses in glosses_by_take]
        self.digest = hashlib.sha256(self.traces.tobytes() + str(self.labels).encode()).hexdigest()
        self.batch = min(config.batch, len(self.clips))
        self.batches = len(self.clips) // self.batch
        self.imitations: dict[tuple[bool, int], tuple[int, Floats | None]] = {}

    def imitation(self, take: int, epoch: int, *, is_sign: bool = True) -> Floats | None:
        turn = (epoch + take) // RENEWAL_EPOCHS
        kept = self.imitations.get((is_sign, take))
        if kept and kept[0] == turn:
            return kept[1]
        rng = np.random.default_rng([self.config.seed, is_sign, take, turn])
        clip = self.clips[take] if is_sign else non_sign(self.clips[take], rng)
        if is_sign or take % 2 == 1:  # half of the non-signs stay as a studio would film them
            clip = webcam.at_home(clip, rng)
        trace = traced(clip)
        self.imitations[is_sign, take] = (turn, trace)
        return trace

    def epoch(self, epoch: int) -> Iterator[Batch]:
        rng = np.random.default_rng([self.config.seed, epoch])
        order = rng.permutation(len(self.clips))[: self.batches * self.batch]
        non_sign_count = round(self.batch * self.config.non_sign_share)
        for takes in order.reshape(self.batches, self.batch).tolist():
            traces = []
            for take in takes:
                imitated = self.imitation(take, epoch) if rng.random() < self.config.webcam_share else None
                traces.append(self.traces[take] if imitated is None else imitated)
            for take in rng.integers(len(self.clips) // 4 + 1, size=non_sign_count).tolist():
                imitated = self.imitation(take, epoch, is_sign=False)
                if imitated is not None:
                    traces.append(imitated)
            yield Batch(augment(np.stack(traces), self.config, rng), takes)

    def targets(self, takes: Sequence[int]) -> Floats:
        """(signs, glosses). A take that is filed under several glosses shares its weight."""
        targets = np.zeros((len(takes), len(self.glosses)), np.float32)
        for row, take in enumerate(takes):
            targets[row, self.labels[take]] = 1 / len(self.labels[take])
        return targets
