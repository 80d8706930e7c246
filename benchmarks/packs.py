"""What the model benchmarks share: their one argument, and packs as labelled arrays."""

import argparse
from pathlib import Path

import numpy as np
import torch

from recognition.formats.packs import LabelledClip

from .classifiers import Labelled, signing_frames


def packs_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("packs", type=Path, help="the folder that holds wlasl, wlasl-reference and include50")
    torch.set_num_threads(1)
    torch.manual_seed(0)
    return parser.parse_args().packs


def splits_of(examples: list[LabelledClip], frames: int) -> list[Labelled]:
    """Train, val and test."""
    examples = [each for each in examples if not each.unseen_sign]
    labels = torch.from_numpy(np.unique([each.gloss for each in examples], return_inverse=True)[1])
    points = np.stack([signing_frames(each.clip, frames) for each in examples])
    splits = np.array([each.split for each in examples])
    return [(points[splits == name], labels[splits == name]) for name in ("train", "val", "test")]
