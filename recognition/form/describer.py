"""From a sign's landmarks to its form.

A network names what ASL-LEX codes: hands, area, handshapes and movement. Orientation, height, side and depth
are measured.
"""

from functools import cache
from pathlib import Path

import numpy as np

from ..encoder import Model, Views
from ..features import INDEX_TIP_PLACE, NEARNESS, PALM_PLACE, SEEN, STEPS, Features
from ..landmarks import LEFT, RIGHT, Floats, Indices
from .descriptions import CERTAIN, DESCRIPTION, Descriptions
from .vocabulary import MAIN_SLOTS, UNITS, UNKNOWN

SHIPPED = Path(__file__).with_name("describer.onnx")
# The sign's start and end, inside the hands' rise and fall: (moments, steps).
MOMENTS = np.exp(-0.5 * ((np.arange(STEPS) - np.array([[4.5], [10.5]])) / 1.2) ** 2).astype(np.float32)
# For a right hand, in the order of the vocabulary. The tracker flattens depth, which turns every palm
# towards the camera or away from it, so those two count less.
PALM_DIRECTIONS = np.array(
    [(0, -1, 0), (0, 1, 0), (0, 0, 0.7), (0, 0, -0.7), (1, 0, 0), (-1, 0, 0)], np.float32
)
HEIGHTS, SIDES = (
    np.array([about["at"] for about in UNITS[unit].values.values()]) for unit in ("height", "side")
)
HEAD, BODY = (UNITS["area"].names.index(name) for name in ("head", "body"))
FARTHER = 0.45  # the hand looks about a tenth larger


class Describer(Model):
    def describe(self, batches: list[Views]) -> Descriptions:
        return np.concatenate([self.describe_batch(views) for views in batches])

    def describe_batch(self, views: Views) -> Descriptions:
        features = Features(*(each[views.blend.argmax(1)] for each in views.features))
        names = [output.name.removesuffix("_logits") for output in self.session.get_outputs()]
        logits = dict(zip(names, self.session.run(None, features._asdict()), strict=True))
        best = {name: each.argmax(1) for name, each in logits.items()}
        mirrors = best["relation"] == 1
        # (signs, hands, moments, units), as the slots are ordered.
        codes = np.zeros((len(mirrors), 2, 2, 6), np.int8)
        codes[..., 1:5] = measured(features, best["area"])
        codes[:, 0, 0, 0] = best["handshape"]
        codes[:, 0, 1, 0] = np.where(best["reshapes"], best["end_handshape"], best["handshape"])
        codes[:, 0, 0, 5] = best["movement"]
        codes[:, 0, 1, 5] = best["end_movement"]
        codes[:, 1, :, 0] = best["passive_handshape"][:, None]
        codes[mirrors, 1, :, ::5] = codes[mirrors, 0, :, ::5]
        codes[best["hands"] == 0, 1] = UNKNOWN

        descriptions = np.ones(len(codes), DESCRIPTION)
        descriptions["codes"] = np.column_stack([best["hands"], best["area"], codes.reshape(len(codes), -1)])
        for name in MAIN_SLOTS:
            odds = np.exp(logits[name] - logits[name].max(1, keepdims=True))
            descriptions[name] = odds * (CERTAIN / odds.sum(1, keepdims=True)) + 0.5
        return descriptions


def measured(features: Features, areas: Indices) -> Indices:
    """Orientation, height, side and depth: (signs, hands, moments, 4), the active hand first."""
    location, facing = (
        each[:, :, [RIGHT, LEFT]].swapaxes(1, 2)
        for each in (features.location, features.orientation[..., 2::3])
    )
    weights = MOMENTS * location[:, :, None, :, SEEN]
    total = weights.sum(-1, keepdims=True)
    location = weights @ location / (total + 1e-20)
    facing = weights @ facing
    # At the head, it is mostly the fingers that touch.
    reach = np.where(areas == HEAD, 0.8, 0.3)[:, None, None, None]
    place = location[..., PALM_PLACE] * (1 - reach) + location[..., INDEX_TIP_PLACE] * reach
    # A camera sees no depth. A sign on the body is near, and a hand that grows has come forward.
    nearness = location[..., NEARNESS]
    depth = ((areas != HEAD) & (areas != BODY))[:, None, None] + (
        nearness - nearness[..., ::-1] > FARTHER
    ).astype(int)
    units = [
        (facing @ PALM_DIRECTIONS.T).argmax(-1),
        nearest(HEIGHTS, place[..., 1]),
        nearest(SIDES, -place[..., 0]),
        depth,
    ]
    return np.where(total > 0, np.stack(units, -1), UNKNOWN)


def nearest(marks: Floats, values: Floats) -> Indices:
    return np.abs(values[..., None] - marks).argmin(-1)


@cache
def shipped_describer() -> Describer:
    return Describer(SHIPPED.read_bytes())
