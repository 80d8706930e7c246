"""The encoder in ONNX Runtime: from traces of signs to vectors."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from .confidence import Calibration
from .features import LEAD_DOUBT, even_steps, features, right_lead
from .landmarks import Floats
from .motion import mirrored, unit

SHIPPED = Path(__file__).with_name("encoder.onnx")
BATCH = 32


class Embedding(NamedTuple):
    vectors: Floats  # (signs, size), of unit length
    signness: Floats  # (signs,): the log odds that the motion is a sign at all


class Encoder:
    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        # One core for each search; the web workers are the parallelism, and forking needs no pool.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.model = model
        self.id = hashlib.sha256(model).hexdigest()[:16]
        self.size: int = self.session.get_outputs()[0].shape[1]
        about = json.loads(self.session.get_modelmeta().custom_metadata_map["signary"])
        self.calibration = Calibration(**about["calibration"])

    def embed(self, traces: Floats) -> Embedding:
        batches = [self.embed_batch(traces[start : start + BATCH]) for start in range(0, len(traces), BATCH)]
        return Embedding(*map(np.concatenate, zip(*batches, strict=True)))

    def embed_batch(self, traces: Floats) -> Embedding:
        """The network reads right-handed signing. Where neither hand leads, it reads both mirror images."""
        steps = even_steps(traces)
        as_seen = np.clip(0.5 + right_lead(steps) / (4 * LEAD_DOUBT), 0, 1)
        shares = np.concatenate([as_seen, 1 - as_seen])
        views = np.flatnonzero(shares)
        inputs = features(np.concatenate([steps, mirrored(steps)])[views])
        vectors, signness = self.session.run(None, inputs._asdict())
        blend = (views % len(steps) == np.arange(len(steps))[:, None]) * shares[views]
        return Embedding(unit(blend @ vectors), blend @ signness)


@cache
def shipped_encoder() -> Encoder:
    return Encoder(SHIPPED.read_bytes())
