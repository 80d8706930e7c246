"""The encoder in ONNX Runtime: from traces of signs to vectors."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from .confidence import Calibration
from .features import LEAD_DOUBT, Features, even_steps, features, right_lead
from .landmarks import Floats
from .motion import mirrored, unit

SHIPPED = Path(__file__).with_name("encoder.onnx")
BATCH = 32


class Embedding(NamedTuple):
    vectors: Floats  # (signs, size), of unit length
    signness: Floats  # (signs,): the log odds that the motion is a sign at all


class Views(NamedTuple):
    """The networks read right-handed signing. Where neither hand leads, there are both mirror images."""

    features: Features  # of each view
    blend: Floats  # (signs, views): each view's share of its sign


def views_of(traces: Floats) -> list[Views]:
    return [batch_views(traces[start : start + BATCH]) for start in range(0, len(traces), BATCH)]


def batch_views(traces: Floats) -> Views:
    steps = even_steps(traces)
    as_seen = np.clip(0.5 + right_lead(steps) / (4 * LEAD_DOUBT), 0, 1)
    shares = np.concatenate([as_seen, 1 - as_seen])
    views = np.flatnonzero(shares)
    blend = (views % len(steps) == np.arange(len(steps))[:, None]) * shares[views]
    return Views(features(np.concatenate([steps, mirrored(steps)])[views]), blend)


class Model:
    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        # One core for each search; the web workers are the parallelism, and forking needs no pool.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.model = model
        self.id = hashlib.sha256(model).hexdigest()[:16]


class Encoder(Model):
    def __init__(self, model: bytes) -> None:
        super().__init__(model)
        self.size: int = self.session.get_outputs()[0].shape[1]
        about = json.loads(self.session.get_modelmeta().custom_metadata_map["signary"])
        self.calibration = Calibration(**about["calibration"])

    def embed(self, traces: Floats) -> Embedding:
        return self.embed_views(views_of(traces))

    def embed_views(self, batches: list[Views]) -> Embedding:
        outputs = [
            [views.blend @ each for each in self.session.run(None, views.features._asdict())]
            for views in batches
        ]
        vectors, signness = map(np.concatenate, zip(*outputs, strict=True))
        return Embedding(unit(vectors), signness)


@cache
def shipped_encoder() -> Encoder:
    return Encoder(SHIPPED.read_bytes())
