"""The papers' networks, and one way to train them all. Each reads (clips, frames, values)."""

import copy
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recognition.cleaning import clean
from recognition.clip import Clip
from recognition.landmarks import Floats
from recognition.motion import resampled
from recognition.trimming import sign_span

Labelled = tuple[Floats, Tensor]


def signing_frames(clip: Clip, count: int) -> Floats:
    """The papers' clips hold the sign alone, so the baselines get our cleaning and trimming too."""
    motion = clean(clip)
    points = motion.points[sign_span(motion)]
    return resampled(points, count)


def flat(frames: Floats) -> Tensor:
    return torch.from_numpy(np.nan_to_num(frames[..., :2])).flatten(2)


class LsfbTransformer(nn.Module):
    """Fink et al.: 2 layers, 4 heads, width 80, 30 frames. The paper gives no feed-forward width."""

    def __init__(self, values: int, signs: int) -> None:
        super().__init__()
        self.embed = nn.Linear(values, 80)
        self.positions = nn.Parameter(torch.randn(30, 80) * 0.02)
        self.token = nn.Parameter(torch.zeros(1, 1, 80))
        self.layers = nn.TransformerEncoder(nn.TransformerEncoderLayer(80, 4, 320, batch_first=True), 2)
        self.norm = nn.LayerNorm(80)
        self.classify = nn.Linear(80, signs)

    def vectors(self, x: Tensor) -> Tensor:
        tokens = torch.cat([self.token.expand(len(x), 1, -1), self.embed(x) + self.positions], 1)
        return self.norm(self.layers(tokens)[:, 0])

    def forward(self, x: Tensor) -> Tensor:
        return self.classify(self.vectors(x))


class Recurrent(nn.Module):
    """The LSM paper's models 1A (LSTM), 3 (bidirectional) and 4 (GRU)."""

    def __init__(
        self, values: int, signs: int, cell: type[nn.LSTM | nn.GRU], *, both_ways: bool = False
    ) -> None:
        super().__init__()
        widths = [128, 64] if both_ways else [64, 128, 64]
        inputs = [values, *(width * (1 + both_ways) for width in widths)]
        self.layers = nn.ModuleList(
            cell(size, width, batch_first=True, bidirectional=both_ways)
            for size, width in zip(inputs, widths, strict=False)
        )
        self.dense = nn.Sequential(
            nn.Linear(inputs[-1], 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, signs)
        )

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.layers:
            x, state = layer(x)
        last = state[0] if isinstance(state, tuple) else state
        return self.dense(last.transpose(0, 1).flatten(1))


class ConvolutionalLstm(nn.Module):
    """The LGP paper's: an LSTM whose gates convolve along the landmarks. Its text gives no layer sizes."""

    FILTERS = 16

    def __init__(self, values: int, signs: int) -> None:
        super().__init__()
        self.gates = nn.Conv1d(2 + self.FILTERS, 4 * self.FILTERS, 3, padding=1)
        self.dense = nn.Sequential(
            nn.Linear(values // 2 * self.FILTERS, 128), nn.ReLU(), nn.Linear(128, signs)
        )

    def forward(self, x: Tensor) -> Tensor:
        hidden = memory = x.new_zeros(len(x), self.FILTERS, x.shape[-1] // 2)
        for frame in x.unflatten(-1, (-1, 2)).permute(1, 0, 3, 2):
            keep, add, show, new = self.gates(torch.cat([frame, hidden], 1)).chunk(4, 1)
            memory = (keep + 1).sigmoid() * memory + add.sigmoid() * new.tanh()
            hidden = show.sigmoid() * memory.tanh()
        return self.dense(hidden.flatten(1))


@torch.no_grad()
def ranks(logits: Tensor, labels: Tensor) -> Tensor:
    return (logits >= logits.gather(1, labels[:, None])).sum(1)


def accuracy(places: Tensor) -> str:
    return " / ".join(f"{(places <= k).float().mean() * 100:.1f}" for k in (1, 10))


def train_until_best(
    network: nn.Module,
    train: Labelled,
    val: Labelled,
    *,
    batch: int,
    patience: int,
    augment: Callable[[Floats], Floats] = np.asarray,
) -> int:
    """Adam, until the mean reciprocal rank on val stops rising. Keeps the best epoch, and returns it."""
    optimizer = torch.optim.Adam(network.parameters(), 1e-3, fused=True)
    slower = torch.optim.lr_scheduler.ReduceLROnPlateau(optimizer, "max", 0.5, patience // 2)
    best_score, best_epoch, best_state, epoch = 0.0, 0, {}, 0
    while epoch < best_epoch + patience:
        epoch += 1
        network.train()
        for rows in torch.randperm(len(train[1])).split(batch):
            optimizer.zero_grad()
            F.cross_entropy(network(flat(augment(train[0][rows.numpy()]))), train[1][rows]).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimizer.step()
        with torch.no_grad():
            score = float((1 / ranks(network.eval()(flat(val[0])), val[1])).mean())
        slower.step(score)
        if score > best_score:
            best_score, best_epoch, best_state = score, epoch, copy.deepcopy(network.state_dict())
    network.load_state_dict(best_state)
    return best_epoch
