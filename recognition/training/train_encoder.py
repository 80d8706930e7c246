"""Training the encoder: a cosine classifier for each of its parts, and then the whitening."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..features import even_steps, features, right_lead
from ..landmarks import Floats
from ..motion import mirrored
from .dataset import Batch, TrainingSet
from .network import SPECIALIST_WEIGHT, VECTOR_SIZE, Network, Outputs
from .train import Log, train, without_denormals

SIGNNESS_WEIGHT = 2
WHITENING_DAMPING = 0.1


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
    """(takes, size) to (signs, size)."""
    pairs = [(take, sign) for take, labels in enumerate(training_set.labels) for sign in labels]
    takes, signs = torch.tensor(pairs).T
    sums = torch.zeros(len(training_set.glosses), vectors.shape[1]).index_add(0, signs, vectors[takes])
    return sums / signs.bincount()[:, None]


def loss_of(
    network: Network, classifiers: nn.ParameterList, batch: Batch, training_set: TrainingSet
) -> Tensor:
    config = training_set.config
    outputs = outputs_of(network, batch.steps)
    targets = torch.from_numpy(training_set.targets(batch.takes))
    is_sign = (torch.arange(len(batch.steps)) < len(targets)).float()
    loss = SIGNNESS_WEIGHT * F.binary_cross_entropy_with_logits(outputs.signness, is_sign)
    for number, (part, classifier) in enumerate(zip(outputs.parts, classifiers, strict=True)):
        cosines = part[: len(targets)] @ F.normalize(classifier, dim=-1).T
        is_specialist = number > 0
        if not is_specialist:
            cosines = cosines - config.margin * targets
        part_loss = F.cross_entropy(config.scale * cosines, targets, label_smoothing=config.label_smoothing)
        loss = loss + (SPECIALIST_WEIGHT if is_specialist else 1) * part_loss
    return loss


@without_denormals()
def fit_encoder(
    training_set: TrainingSet, checkpoint: Path, log: Log, start: Network | None = None
) -> Network:
    """Train a new network, or fine-tune `start`."""
    torch.manual_seed(training_set.config.seed)
    network = Network(training_set.config.dropout)
    if start:
        network.load_state_dict(start.state_dict())
        parts = outputs_without_augmentation(network, training_set.traces).parts
        classifiers = nn.ParameterList(sign_means(part, training_set) for part in parts)
        network.train()
        for module in network.modules():
            # The whitening was fitted to these statistics.
            if isinstance(module, nn.BatchNorm1d):
                module.eval()
    else:
        signs = len(training_set.glosses)
        classifiers = nn.ParameterList(torch.randn(signs, size) * 0.05 for size in network.sizes)

    def batch_loss(batch: Batch) -> Tensor:
        return loss_of(network, classifiers, batch, training_set)

    train(network, classifiers, training_set, batch_loss, log, checkpoint)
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
