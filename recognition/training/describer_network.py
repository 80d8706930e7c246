"""The describer: a small network that names a sign's form from the encoder's own features.

A thousand coded signs are soon learned by heart from any cue. So handshapes are named from each moment's
hand alone, and the rest is read by parts that see only where the hands are and how they move.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..features import SEEN, SEEN_AND_PALM, STEPS
from ..form.vocabulary import UNITS
from ..landmarks import LEFT, RIGHT
from .network import FEATURE_SIZES, Attention, Convolution, SteadyDropout, pooled

HAND_WIDTH = 128
WIDTH = 64
SHAPES = len(UNITS["handshape"].names)
MOVEMENT_HEADS = {"movement": len(UNITS["movement"].names), "end_movement": len(UNITS["end_movement"].names)}
# `relation` is whether the passive hand mirrors the active one; `reshapes` is whether the fingers move.
PLACE_HEADS = {"hands": 2, "area": len(UNITS["area"].names), "relation": 2, "reshapes": 2}
SHAPE_HEADS = ("handshape", "end_handshape", "passive_handshape")
OUTPUTS = [*PLACE_HEADS, *MOVEMENT_HEADS, *SHAPE_HEADS]


class Stream(nn.Module):
    def __init__(self, inputs: int, blocks: list[nn.Module], heads: dict[str, int], dropout: float) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, WIDTH)
        self.positions = nn.Parameter(torch.randn(STEPS, WIDTH) * 0.02)
        self.blocks = nn.ModuleList(blocks)
        self.dropout = SteadyDropout(dropout)
        self.norm = nn.LayerNorm(WIDTH)
        self.focus = nn.Linear(WIDTH, 1 + len(SHAPE_HEADS))
        self.sizes = list(heads.values())
        self.head = nn.Sequential(nn.Dropout(2 * dropout), nn.Linear(3 * WIDTH, sum(self.sizes)))

    def forward(self, x: Tensor) -> tuple[list[Tensor], Tensor]:
        """Each head's logits, and for each handshape the moments that show it: (signs, steps, 3)."""
        x = self.embed(x) + self.positions
        for block in self.blocks:
            x = x + self.dropout(block(x))
        x = self.norm(x)
        focus = self.focus(x).softmax(1)
        return list(self.head(pooled(x, focus[..., :1])).split(self.sizes, -1)), focus[..., 1:]


class DescriberNetwork(nn.Module):
    def __init__(self, dropout: float = 0) -> None:
        super().__init__()
        appearance, handshape, orientation, location, movement, contact = FEATURE_SIZES.values()
        self.shape = nn.Sequential(
            SteadyDropout(dropout),
            nn.Linear(appearance + handshape + orientation, HAND_WIDTH),
            nn.SiLU(),
            nn.Linear(HAND_WIDTH, HAND_WIDTH),
            nn.SiLU(),
        )
        self.name_shape = nn.Sequential(SteadyDropout(dropout), nn.Linear(HAND_WIDTH, SHAPES))
        self.sketch = nn.Linear(HAND_WIDTH, 16)
        whole = 2 * (16 + orientation + location + movement + contact)
        self.place = Stream(whole, [Convolution(WIDTH), Attention(WIDTH)], PLACE_HEADS, dropout)
        self.path = Stream(
            2 * (2 * orientation + movement + 3),
            [Convolution(WIDTH), Convolution(WIDTH)],
            MOVEMENT_HEADS,
            dropout,
        )

    def forward(self, *features: Tensor) -> tuple[Tensor, ...]:
        """Logits, in the order of `OUTPUTS`."""
        appearance, handshape, orientation, location, movement, contact = features
        shapes = self.shape(torch.cat([appearance, handshape, orientation], -1))
        places, focus = self.place(
            torch.cat([self.sketch(shapes), orientation, location, movement, contact], -1).flatten(2)
        )
        turning = F.pad(2 * orientation.diff(dim=1), (0, 0, 0, 0, 1, 0))
        paths, _focus = self.path(
            torch.cat([orientation, turning, movement, location[..., SEEN_AND_PALM]], -1).flatten(2)
        )
        named = self.name_shape(shapes)
        # ASL-LEX codes no final handshape. It is read where the first one is not, late in the sign.
        seen = location[:, :, RIGHT, SEEN]
        late = (focus[..., 1] * torch.linspace(0, 1, STEPS) ** 4 * seen + 1e-9)[..., None]
        weights = [focus[..., :1], late / late.sum(1, keepdim=True), focus[..., 2:]]
        hands = [
            (weight * named[:, :, side]).sum(1)
            for weight, side in zip(weights, (RIGHT, RIGHT, LEFT), strict=True)
        ]
        return (*places, *paths, *hands)
