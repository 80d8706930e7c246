"""The training loop, for the encoder and the describer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import LambdaLR

from .config import TrainConfig
from .dataset import Batch, TrainingSet
from .muon import Muon

# Shares of the run.
WARM_UP = 0.04
COOL_DOWN = 0.7

Log = Callable[[str], None]


class TrainingError(ValueError):
    pass


def train(
    network: nn.Module,
    classifiers: nn.ParameterList,
    training_set: TrainingSet,
    batch_loss: Callable[[Batch], Tensor],
    log: Log,
    checkpoint: Path | None = None,
) -> None:
    """`classifiers` are learned beside the network. A run that was stopped goes on from its checkpoint."""
    config = training_set.config
    optimizers = optimizers_for(network, classifiers, config)
    schedules = schedules_for(optimizers, config.epochs * training_set.batches)
    stateful = [network, classifiers, *optimizers, *schedules]
    # Stored checkpoints hold these keys.
    run = {"recipe": asdict(config), "data": training_set.digest}

    epochs_done = 0
    if checkpoint and checkpoint.exists():
        epochs_done = load_checkpoint(checkpoint, run, stateful)
        log(f"Resuming after epoch {epochs_done}")

    for epoch in range(epochs_done, config.epochs):
        started = time.monotonic()
        torch.manual_seed(config.seed * 100_000 + epoch)
        losses = []
        for batch in training_set.epoch(epoch):
            losses.append(optimizer_step(batch_loss(batch), optimizers, schedules))
        if checkpoint:
            save_checkpoint(checkpoint, run, stateful, epoch + 1)
        minutes = (time.monotonic() - started) * (config.epochs - epoch - 1) / 60
        log(f"Epoch {epoch + 1} of {config.epochs}: loss {np.mean(losses):.2f}, about {minutes:.0f} min left")


def save_checkpoint(path: Path, run: object, stateful: list[Any], epochs_done: int) -> None:
    draft = path.with_suffix(".partial")
    torch.save({"run": run, "epochs": epochs_done, "states": [each.state_dict() for each in stateful]}, draft)
    draft.replace(path)


def load_checkpoint(path: Path, run: object, stateful: list[Any]) -> int:
    """Returns how many epochs are done."""
    saved = torch.load(path)
    if saved["run"] != run:
        raise TrainingError(f"{path} is from other data or settings. Delete it, or choose another folder.")
    for each, state in zip(stateful, saved["states"], strict=True):
        each.load_state_dict(state)
    return int(saved["epochs"])


def optimizers_for(
    network: nn.Module, classifiers: nn.ParameterList, config: TrainConfig
) -> list[torch.optim.Optimizer]:
    learned = [each for each in network.parameters() if each.requires_grad]
    matrices = [each for each in learned if each.ndim == 2 and min(each.shape) > 16]
    others = [each for each in learned if not any(each is matrix for matrix in matrices)]
    groups: list[dict] = [
        {"params": others},
        {"params": list(classifiers), "lr": 2 * config.learning_rate},
    ]
    return [
        Muon(matrices, config.learning_rate, config.weight_decay),
        torch.optim.AdamW(groups, config.learning_rate, weight_decay=0.05, fused=True),
    ]


def schedules_for(optimizers: list[torch.optim.Optimizer], total: int) -> list[LambdaLR]:
    def share(step: int) -> float:
        return min((step + 1) / (WARM_UP * total), 1, (total - step) / (COOL_DOWN * total))

    return [LambdaLR(each, share) for each in optimizers]


def optimizer_step(loss: Tensor, optimizers: list[torch.optim.Optimizer], schedules: list[LambdaLR]) -> float:
    loss.backward()
    for optimizer, schedule in zip(optimizers, schedules, strict=True):
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return loss.item()


@contextmanager
def without_denormals() -> Iterator[None]:
    """The tiny chances of unlikely signs slow a CPU down. The setting outlives a call unless undone."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
