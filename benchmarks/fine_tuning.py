"""A throwaway fine-tuning on include50's train rows, as `train --dictionary` does it, measured on test."""

import tempfile
import time
from pathlib import Path

import numpy as np

from recognition import webcam
from recognition.encoder import shipped_encoder
from recognition.evaluation.protocols import DRAWS, percent
from recognition.evaluation.trial import encode, run_trial
from recognition.formats.packs import read_pack
from recognition.training.config import FINE_TUNING
from recognition.training.runs import Run, fine_tune

from .packs import packs_folder


def main() -> None:
    examples = read_pack(packs_folder(__doc__) / "include50")
    train, test = ([each for each in examples if each.split == name] for name in ("train", "test"))
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        run = Run(FINE_TUNING, Path(folder) / "checkpoint.pt", print)
        tuning = fine_tune(run, train, shipped_encoder(), baseline=shipped_encoder())
    print(f"{time.monotonic() - started:.0f} s. It would be activated: {tuning.is_better}")

    print("Encoder | All clips | All clips, imitated webcam | One clip a sign")
    for name, encoder in {"Shipped": shipped_encoder(), "Fine-tuned": tuning.encoder}.items():
        rng = np.random.default_rng(0)
        known, asked = encode(encoder, train), encode(encoder, test)
        at_home = encode(encoder, test * DRAWS, [webcam.at_home(each.clip, rng) for each in test * DRAWS])
        single = [run_trial(known.one_of_each(rng), asked) for _draw in range(DRAWS)]
        print(
            name,
            percent(run_trial(known, asked)),
            percent(run_trial(known, at_home)),
            percent(*single),
            sep=" | ",
        )


if __name__ == "__main__":
    main()
