"""The LSFB paper's transformer on the model card's protocols."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch

from recognition.clip import Clip
from recognition.encoder import shipped_encoder
from recognition.evaluation.protocols import Protocols, accuracy_table
from recognition.evaluation.trial import Encoded
from recognition.formats.packs import LabelledClip
from recognition.motion import unit

from .classifiers import LsfbTransformer, accuracy, flat, ranks, signing_frames, train_until_best
from .packs import packs_folder, splits_of

FRAMES = 30


class BaselineProtocols(Protocols):
    """A classifier cannot name a new sign, so its last layer's input stands in for our vector."""

    def __init__(self, packs: Path) -> None:
        super().__init__(shipped_encoder(), packs)
        self.network = LsfbTransformer(100, len({each.gloss for each in self.training}))

    @torch.no_grad()
    def encode(self, examples: Sequence[LabelledClip], clips: Iterable[Clip] | None = None) -> Encoded:
        frames = flat(np.stack([signing_frames(each.clip, FRAMES) for each in examples]))
        vectors = unit(torch.cat([self.network.vectors(batch) for batch in frames.split(256)]).numpy())
        glosses = np.array([each.gloss for each in examples])
        return Encoded(
            glosses, glosses, vectors, np.zeros(len(glosses), np.float32), np.ones(len(glosses), bool)
        )


def main() -> None:
    protocols = BaselineProtocols(packs_folder(__doc__))
    train, val, (frames, labels) = splits_of(protocols.wlasl, FRAMES)
    print("Best epoch:", train_until_best(protocols.network, train, val, batch=128, patience=10))
    with torch.no_grad():
        logits = protocols.network.eval()(flat(frames))
    core = torch.zeros(logits.shape[1], dtype=torch.bool)
    core[train[1][np.array([each.core for each in protocols.training])]] = True
    print("A, as a classifier:", accuracy(ranks(logits.masked_fill(~core, -torch.inf), labels)[core[labels]]))
    print("B, as a classifier:", accuracy(ranks(logits, labels)))
    for row in accuracy_table(protocols):
        print(*row, sep=" | ")


if __name__ == "__main__":
    main()
