"""The training loop."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim.lr_scheduler import LambdaLR

from ..features import even_steps, features, right_lead
from ..landmarks import Floats
from ..motion import mirrored
from .config import TrainConfig
from .dataset import Batch, TrainingSet
from .muon import Muon
from .network import SPECIALIST_WEIGHT, VECTOR_SIZE, Network, Outputs

WARM_UP, COOL_DOWN = 0.04, 0.7  # shares of the run
SIGNNESS_WEIGHT = 2
WHITENING_DAMPING = 0.1


class TrainingError(ValueError):
    pass


def outputs_of(network: Network, steps: Floats) -> Outputs:
    return network.outputs([torch.from_numpy(each) for each in features(steps)])


@torch.no_grad()
def outputs_without_augmentation(network: Network, traces: Floats) -> Outputs:
    steps = even_steps(traces)
    left_handed = right_lead(steps) < 0
    steps[left_handed] = mirrored(steps[left_handed])
    batches = [outputs_of(network.eval(), steps[start : start + 256]) for start in range(0, len(steps), 256)]
    parts = [torch.cat(part) for part in zip(*(outputs.parts for outputs in batches), strict=True)]
    return Outputs(parts, torch.cat([outputs.signness for outputs in batches]))


def sign_means(vectors: Tensor, training_set: TrainingSet) -> Tensor:
    takes, signs = torch.tensor(
        [(take, sign) for take, labels in enumerate(training_set.labels) for sign in labels]
    ).T
    return (
        torch.zeros(len(training_set.glosses), vectors.shape[1]).index_add(0, signs, vectors[takes])
        / signs.bincount()[:, None]
    )


def loss_of(network: Network, signs: nn.ParameterList, batch: Batch, training_set: TrainingSet) -> Tensor:
    config = training_set.config
    outputs, targets = outputs_of(network, batch.steps), torch.from_numpy(training_set.targets(batch.takes))
    is_sign = (torch.arange(len(batch.steps)) < len(targets)).float()
    loss = SIGNNESS_WEIGHT * F.binary_cross_entropy_with_logits(outputs.signness, is_sign)
    for number, (part, directions) in enumerate(zip(outputs.parts, signs, strict=True)):
        cosines = part[: len(targets)] @ F.normalize(directions, dim=-1).T
        logits = config.scale * (cosines if number else cosines - config.margin * targets)
        loss = loss + (SPECIALIST_WEIGHT if number else 1) * F.cross_entropy(
            logits, targets, label_smoothing=config.label_smoothing
        )
    return loss


def optimizers_for(
    network: nn.Module, signs: nn.ParameterList, config: TrainConfig
) -> list[torch.optim.Optimizer]:
    learned = [each for each in network.parameters() if each.requires_grad]
    matrices = [each for each in learned if each.ndim == 2 and min(each.shape) > 16]
    others = [each for each in learned if not any(each is matrix for matrix in matrices)]
    groups: list[dict] = [{"params": others}, {"params": list(signs), "lr": 2 * config.learning_rate}]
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
    """The tiny chances of unlikely signs slow a CPU down. The setting outlives the call unless undone."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@without_denormals()
def fit(
    training_set: TrainingSet, checkpoint: Path, log: Callable[[str], None], start: Network | None = None
) -> Network:
    """Train a new network, or fine-tune `start`. A run that was stopped goes on from its checkpoint."""
    config = training_set.config
    torch.manual_seed(config.seed)
    network = Network(config.dropout)
    signs = nn.ParameterList(torch.randn(len(training_set.glosses), size) * 0.05 for size in network.sizes)
    if start:
        network.load_state_dict(start.state_dict())
        signs = nn.ParameterList(
            sign_means(part, training_set)
            for part in outputs_without_augmentation(network, training_set.traces).parts
        )
    optimizers = optimizers_for(network, signs, config)
    schedules = schedules_for(optimizers, config.epochs * training_set.batches)
    stateful: list = [network, signs, *optimizers, *schedules]
    # Checkpoints hold these keys.
    run = {"recipe": asdict(config), "data": training_set.digest}

    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if saved["run"] != run:
            raise TrainingError(
                f"{checkpoint} is from other data or settings. Delete it, or choose another folder."
            )
        for each, state in zip(stateful, saved["states"], strict=True):
            each.load_state_dict(state)
        done = saved["epochs"]
        log(f"Resuming after epoch {done}")

    for epoch in range(done, config.epochs):
        started, losses = time.monotonic(), []
        torch.manual_seed(config.seed * 100_000 + epoch)
        network.train()
        for module in network.modules() if start else ():
            # The whitening was fitted to these statistics.
            if isinstance(module, nn.BatchNorm1d):
                module.eval()
        for batch in training_set.epoch(epoch):
            losses.append(optimizer_step(loss_of(network, signs, batch, training_set), optimizers, schedules))
        draft = checkpoint.with_suffix(".partial")
        torch.save(
            {"run": run, "epochs": epoch + 1, "states": [each.state_dict() for each in stateful]}, draft
        )
        draft.replace(checkpoint)
        minutes = (time.monotonic() - started) * (config.epochs - epoch - 1) / 60
        log(f"Epoch {epoch + 1} of {config.epochs}: loss {np.mean(losses):.2f}, about {minutes:.0f} min left")

    # A dictionary of a few signs says too little about how signers differ to replace the whitening.
    if not start:
        whiten(network, training_set)
    return network.eval()


def whiten(network: Network, training_set: TrainingSet) -> None:
    """Linear discriminants: shrink the directions in which takes of one sign differ, and keep the best."""
    vectors = outputs_without_augmentation(network, training_set.traces).joined()
    within = (
        vectors - sign_means(vectors, training_set)[[labels[0] for labels in training_set.labels]]
    ).double()
    spreads, axes = torch.linalg.eigh(within.T @ within / len(within))
    evened = axes / (spreads + WHITENING_DAMPING * spreads.mean() + 1e-6).sqrt()
    middle = vectors.mean(0).double()
    spread_out = (vectors - middle) @ evened
    projection = evened @ torch.linalg.eigh(spread_out.T @ spread_out).eigenvectors[:, -VECTOR_SIZE:]
    network.whitening.weight.copy_(projection.T)
    network.whitening.bias.copy_(-middle @ projection)
