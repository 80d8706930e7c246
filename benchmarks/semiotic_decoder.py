"""The semiotic decoder paper's synthetic corpus and Siamese Inception network, beside our decoder.

python -m benchmarks.semiotic_decoder
"""

import argparse
import time

import numpy as np
import torch
from numpy.random import Generator
from sklearn.metrics import cohen_kappa_score
from torch import Tensor, nn
from torch.nn import functional as F

from recognition.form.index import decode
from recognition.landmarks import Floats, Indices

WORDS = (10, 30, 100, 150, 220, 320, 480, 700, 1171)
# Configuration, orientation, height, depth, side and movement, at two moments, for two hands.
SIZES = np.tile([32, 3, 25, 3, 7, 10], 4)
TRAIN, VALIDATION, TEST = 100, 30, 20
NOISE = 0.49


def vocabulary(words: int, rng: Generator) -> Indices:
    """Each unit is drawn from a normal distribution over its range: (words, 24), from 0."""
    return (
        rng.normal((SIZES - 1) / 2, SIZES / 4, (words, len(SIZES))).round().clip(0, SIZES - 1).astype(np.intp)
    )


def samples(signs: Indices, count: int, rng: Generator, wrong: int = 0) -> tuple[Floats, Indices]:
    labels = np.arange(len(signs)).repeat(count)
    values = signs[labels]
    mistaken = rng.random(values.shape).argsort(1) < wrong
    values = np.where(mistaken, (values + rng.integers(1, SIZES, values.shape)) % SIZES, values)
    return (values + rng.normal(0, NOISE / 3, values.shape).clip(-NOISE, NOISE)).astype(np.float32), labels


class Network(nn.Module):
    """As the paper's text describes it. Its figures' activations and normalisation are our guesses."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.units = nn.ModuleList(nn.Conv1d(1, 6, size, padding="same") for size in (1, 3, 5))
        self.moments = nn.Sequential(nn.Conv2d(6, 2, 3, padding="same"), nn.BatchNorm2d(2))
        self.lexical = nn.ModuleList(nn.Conv2d(4, 2, size, padding="same") for size in (1, 3, 5))
        self.classify = nn.Sequential(
            nn.BatchNorm2d(6), nn.ReLU(), nn.AvgPool2d(2), nn.Flatten(), nn.Linear(6 * 3 * 3, words)
        )

    def forward(self, x: Tensor) -> Tensor:
        hands = x.reshape(-1, 1, 12)  # both through the same weights
        volumes = [F.relu(unit(hands)).unflatten(-1, (2, 6)).transpose(1, 2) for unit in self.units]
        hands = F.relu(self.moments(torch.cat(volumes, 1)) + hands.reshape(-1, 2, 1, 6))
        both = hands.reshape(len(x), 4, 6, 6)
        return self.classify(torch.cat([block(both) for block in self.lexical], 1))


def scaled(values: Floats) -> Tensor:
    return torch.from_numpy((values + NOISE) / (SIZES - 1 + 2 * NOISE)).float()


@torch.no_grad()
def predictions(network: Network, values: Floats) -> Indices:
    return np.concatenate([network.eval()(part).argmax(1).numpy() for part in scaled(values).split(2048)])


def trained(signs: Indices, rng: Generator) -> Network:
    """Adam at 0.023 in batches of 64, with L1, until validation stops improving. The best epoch is kept."""
    network, (values, labels), checks = (
        Network(len(signs)),
        samples(signs, TRAIN, rng),
        samples(signs, VALIDATION, rng),
    )
    inputs, optimizer = scaled(values), torch.optim.Adam(network.parameters(), 0.023, fused=True)
    best, kept, waited = -1.0, network.state_dict(), 0
    while best < 1 and waited < 2:
        for batch in torch.randperm(len(labels)).split(64):
            chances = network.train()(inputs[batch]).softmax(1)
            wanted = F.one_hot(torch.from_numpy(labels)[batch], len(signs)).float()
            loss = F.binary_cross_entropy(chances, wanted) * len(signs) + 1e-6 * sum(
                each.abs().sum() for each in network.parameters()
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        waited += 1
        if (score := float((predictions(network, checks[0]) == checks[1]).mean())) > best:
            best, kept, waited = score, {name: each.clone() for name, each in network.state_dict().items()}, 0
    network.load_state_dict(kept)
    return network


def decoded(signs: Indices, values: Floats) -> Indices:
    """The paper's values are only labels, so any two differ alike."""
    distances = [1 - np.eye(size, dtype=np.float32) for size in SIZES]
    codes = np.asfortranarray(signs)
    return np.array([decode(query, codes, distances).argmin() for query in values.round().astype(np.intp)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=WORDS)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    print("| Words | Kappa, network / ours | One unit wrong | Two wrong | Network's training |")
    for words in parser.parse_args().words:
        rng, start = np.random.default_rng(words), time.process_time()
        network = trained(signs := vocabulary(words, rng), rng)
        seconds, cells = time.process_time() - start, []
        for wrong in range(3):
            values, labels = samples(signs, TEST, rng, wrong)
            cells.append(
                " / ".join(
                    f"{cohen_kappa_score(labels, each):.4f}"
                    for each in (predictions(network, values), decoded(signs, values))
                )
            )
        print(f"| {words} | {' | '.join(cells)} | {seconds:.0f} s |", flush=True)


if __name__ == "__main__":
    main()
