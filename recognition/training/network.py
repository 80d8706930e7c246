"""The encoder: a small transformer that sees everything, beside specialists that each see one aspect.

With five clips to a sign, one network learns whichever cue tells its training clips apart and ignores
the rest. A specialist must name the sign from its own aspect alone, so every aspect gets learned.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..features import BENDS_AND_SPREADS, BONE_DIRECTIONS, SEEN, SEEN_PALM_AND_TIPS, STEPS
from ..landmarks import RIGHT

# Values per hand in `Features`, in its order.
FEATURE_SIZES = {
    "appearance": 120,
    "handshape": 96,
    "orientation": 9,
    "location": 31,
    "movement": 16,
    "contact": 30,
}
HAND_WIDTH = 96
WIDTH = 128
HEADS = 4
SPECIALIST_WIDTH = 64
MAIN_SIZE = 192
SPECIALIST_SIZE = 64
VECTOR_SIZE = 192
SPECIALIST_WEIGHT = 0.5  # of each in the vector and in the loss, against the transformer's 1


class Outputs(NamedTuple):
    parts: list[Tensor]  # the transformer's vector, then each specialist's; of unit length
    signness: Tensor

    def joined(self) -> Tensor:
        return torch.cat([self.parts[0], *(part * SPECIALIST_WEIGHT for part in self.parts[1:])], -1)


class SteadyDropout(nn.Module):
    """Drops the same channels at every step, since neighbouring steps would fill in for each other."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.share = share

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        return x * F.dropout(x.new_ones(len(x), *[1] * (x.ndim - 2), x.shape[-1]), self.share)


class Convolution(nn.Module):
    """A gated feed-forward layer that also sees the steps before and after."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, 3 * width)
        self.kernel = nn.Parameter(torch.randn(3, 3 * width // 2) * 0.3 + torch.tensor([[0], [1], [0]]))
        self.reduce = nn.Linear(3 * width // 2, width)

    def forward(self, x: Tensor) -> Tensor:
        values, gates = self.expand(self.norm(x)).chunk(2, -1)
        padded = F.pad(values, (0, 0, 1, 1))
        values = padded[:, :-2] * self.kernel[0] + values * self.kernel[1] + padded[:, 2:] * self.kernel[2]
        return self.reduce(values * F.silu(gates))


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, 3 * width)
        self.reduce = nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        # Each is (signs, heads, steps, values).
        queries, keys, values = self.expand(self.norm(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = (queries @ keys.transpose(-1, -2) * queries.shape[-1] ** -0.5).softmax(-1)
        return self.reduce((weights @ values).transpose(1, 2).flatten(2))


def pooled(x: Tensor, focus: Tensor) -> Tensor:
    """What holds through the sign, how it changes from start to end, and its extremes."""
    focused = x * focus
    return torch.cat(
        [focused.sum(1), (focused * torch.linspace(-1, 1, STEPS)[:, None]).sum(1), x.max(1).values], -1
    )


def head(width: int, size: int, dropout: float) -> nn.Module:
    return nn.Sequential(
        nn.BatchNorm1d(width), nn.Dropout(dropout), nn.Linear(width, size), nn.BatchNorm1d(size, affine=False)
    )


class Specialist(nn.Module):
    def __init__(self, inputs: int, dropout: float) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, SPECIALIST_WIDTH)
        self.convolution = Convolution(SPECIALIST_WIDTH)
        self.head = head(3 * SPECIALIST_WIDTH, SPECIALIST_SIZE, dropout)

    def forward(self, x: Tensor, focus: Tensor) -> Tensor:
        x = self.embed(x)
        return F.normalize(self.head(pooled(F.silu(x + self.convolution(x)), focus)), dim=-1)


def aspects(features: list[Tensor], shapes: Tensor, places: Tensor) -> list[Tensor]:
    """What each specialist sees: (signs, steps, values). The right hand is the one that leads."""
    appearance, handshape, orientation, location, movement, contact = features
    seen = location[:, :, RIGHT, SEEN, None]
    lead = torch.cat(
        [
            appearance[:, :, RIGHT, BONE_DIRECTIONS],
            handshape[:, :, RIGHT, BENDS_AND_SPREADS],
            orientation[:, :, RIGHT],
        ],
        -1,
    )
    change = F.pad(3 * (lead[:, 1:] - lead[:, :-1]) * seen[:, 1:] * seen[:, :-1], (0, 0, 1, 0))
    views = [
        [shapes],
        [places, contact],
        [shapes[:, :, RIGHT], places[:, :, RIGHT]],
        [handshape[:, :, RIGHT]],
        [change],
        [orientation, location[..., SEEN_PALM_AND_TIPS], movement],
        [movement],
        [orientation, contact],
    ]
    return [torch.cat([part.flatten(2) for part in view], -1) for view in views]


class Network(nn.Module):
    def __init__(self, dropout: float = 0) -> None:
        super().__init__()
        appearance, handshape, orientation, location, movement, contact = FEATURE_SIZES.values()
        self.dropout = SteadyDropout(dropout)
        self.shape = nn.Sequential(
            nn.Linear(appearance + handshape + orientation, WIDTH), nn.SiLU(), nn.Linear(WIDTH, HAND_WIDTH)
        )
        self.place = nn.Sequential(nn.Linear(location + movement, HAND_WIDTH), nn.SiLU())
        self.place_to_hand = nn.Linear(HAND_WIDTH, HAND_WIDTH)
        self.embed = nn.Linear(2 * (HAND_WIDTH + contact), WIDTH)
        self.positions = nn.Parameter(torch.randn(STEPS, WIDTH) * 0.02)
        self.blocks = nn.ModuleList([Convolution(WIDTH), Attention(WIDTH)])
        self.norm = nn.LayerNorm(WIDTH)
        self.focus = nn.Linear(WIDTH, 1)
        self.widen = nn.Linear(WIDTH, MAIN_SIZE)
        self.head = head(3 * MAIN_SIZE, MAIN_SIZE, 2 * dropout)

        hand = torch.zeros(1, STEPS, 2, HAND_WIDTH)
        self.specialists = nn.ModuleList(
            Specialist(view.shape[-1], dropout) for view in aspects(blank_features(1), hand, hand)
        )
        self.sizes = [MAIN_SIZE, *[SPECIALIST_SIZE] * len(self.specialists)]
        self.signness = nn.Sequential(
            nn.Linear(3 * MAIN_SIZE + sum(self.sizes[1:]), 32), nn.SiLU(), nn.Linear(32, 1)
        )
        # Not learned by descent: `train_encoder.whiten` sets it at the end.
        self.whitening = nn.Linear(sum(self.sizes), VECTOR_SIZE).requires_grad_(False)

    def outputs(self, features: list[Tensor]) -> Outputs:
        appearance, handshape, orientation, location, movement, contact = features
        shapes = self.shape(self.dropout(torch.cat([appearance, handshape, orientation], -1)))
        places = self.place(torch.cat([location, movement], -1))
        hands = F.silu(shapes + self.place_to_hand(places))
        x = self.embed(torch.cat([hands, contact], -1).flatten(2)) + self.positions
        for block in self.blocks:
            x = x + self.dropout(block(x))
        x = self.norm(x)
        focus = self.focus(x).softmax(1)  # on the sign itself, away from the hands' rise and fall
        whole = pooled(F.silu(self.widen(x)), focus)
        views = aspects(features, F.silu(shapes), places)
        parts = [specialist(view, focus) for specialist, view in zip(self.specialists, views, strict=True)]
        signness = self.signness(torch.cat([whole, *(4 * part.detach() for part in parts)], -1))[:, 0]
        return Outputs([F.normalize(self.head(whole), dim=-1), *parts], signness)

    def forward(self, *features: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.outputs(list(features))
        return F.normalize(self.whitening(outputs.joined()), dim=-1), outputs.signness


def blank_features(signs: int) -> list[Tensor]:
    return [torch.zeros(signs, STEPS, 2, size) for size in FEATURE_SIZES.values()]
