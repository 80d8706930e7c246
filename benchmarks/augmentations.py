"""The LGP paper's augmentations on and off: in its own network, then their counterparts in our recipe."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

import numpy as np
import torch
from scipy.interpolate import CubicSpline

from recognition.confidence import Calibration
from recognition.formats.packs import read_pack
from recognition.landmarks import ARMS, EYES, HANDS, MOUTH, SHOULDERS, Floats
from recognition.motion import mirrored
from recognition.training.config import TrainConfig
from recognition.training.runs import Run

from .classifiers import ConvolutionalLstm, accuracy, flat, ranks, train_until_best
from .packs import packs_folder, splits_of

SEEDS = 2
SHORT_RUN = TrainConfig(epochs=5)
rng = np.random.default_rng(0)
Augmentation = Callable[[Floats], Floats]


def flip(frames: Floats) -> Floats:
    return mirrored(frames)


def shear(frames: Floats) -> Floats:
    sheared = frames.copy()
    sheared[..., 0] += np.tan(np.radians(rng.uniform(-16, 16, (len(frames), 1, 1)))) * frames[..., 1]
    return sheared


def radial_shift(frames: Floats) -> Floats:
    shifted = frames.copy()
    for group in (HANDS, ARMS, slice(EYES, MOUTH + 1), SHOULDERS):
        # The paper's 1% to 5% of a picture that is about three shoulder widths across.
        radius, angle = rng.uniform(0.03, 0.15, len(frames)), rng.uniform(0, 2 * np.pi, len(frames))
        shifted[:, :, group, :2] += (radius * [np.sin(angle), np.cos(angle)]).T[:, None, None]
    return shifted


def spline(frames: Floats) -> Floats:
    times = np.arange(frames.shape[1])
    between = CubicSpline(times, np.nan_to_num(frames), axis=1)(
        (times + rng.uniform(-0.5, 0.5, len(times))).clip(0, times[-1])
    )
    return np.where(np.isnan(frames), frames, between).astype(np.float32)


def on_half(augmentations: list[Augmentation], frames: Floats) -> Floats:
    def apply(frames: Floats, augmentation: Augmentation) -> Floats:
        return np.where(rng.random((len(frames), 1, 1, 1)) < 0.5, augmentation(frames), frames)

    return reduce(apply, augmentations, frames)


def in_their_network(packs: Path) -> None:
    train, val, test = splits_of(read_pack(packs / "include50"), 10)
    every: list[Augmentation] = [flip, shear, radial_shift, spline]
    for chosen in [[], *([each] for each in every), every]:
        places = []
        for seed in range(SEEDS):
            torch.manual_seed(seed)
            network = ConvolutionalLstm(100, 50)
            train_until_best(network, train, val, batch=32, patience=20, augment=partial(on_half, chosen))
            places.append(ranks(network.eval()(flat(test[0])), test[1]))
        print(
            ", ".join(each.__name__ for each in chosen) or "none",
            accuracy(torch.cat(places)),
            sep=" | ",
            flush=True,
        )


def in_our_recipe(packs: Path) -> None:
    examples = [each for each in read_pack(packs / "wlasl") if not each.unseen_sign]
    train, val = ([each for each in examples if each.split == name] for name in ("train", "val"))
    configs = {
        "all four": SHORT_RUN,
        "no flip": replace(SHORT_RUN, flip=False),
        "no shear": replace(SHORT_RUN, shear=0),
        "no shift": replace(SHORT_RUN, hand_shift=0),
        "no time jitter": replace(SHORT_RUN, time_jitter=0),
    }
    for name, config in configs.items():
        with tempfile.TemporaryDirectory() as folder:
            run = Run(config, Path(folder) / "checkpoint.pt", log=lambda line: None)
            report = run.measured(name, run.trained(train, Calibration()), train, val)
        print(
            name,
            f"{report.top[1]:.1f} / {report.top[10]:.1f}",
            f"MRR {report.mean_reciprocal_rank:.3f}",
            sep=" | ",
            flush=True,
        )


if __name__ == "__main__":
    folder = packs_folder(__doc__)
    in_their_network(folder)
    in_our_recipe(folder)
