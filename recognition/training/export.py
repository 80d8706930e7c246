"""A network as an ONNX file, and back. The one file serves searches and starts fine-tunings."""

import json
import logging
import warnings
from dataclasses import asdict

import onnx
import torch

from ..confidence import Calibration
from ..encoder import Encoder
from .network import FEATURE_SIZES, Network, blank_features


def exported(network: Network, calibration: Calibration) -> Encoder:
    return with_calibration(onnx_of(network, ["vectors", "signness"]), calibration)


def onnx_of(network: torch.nn.Module, outputs: list[str]) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    signs = torch.export.Dim("signs")
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            tuple(blank_features(3)),
            input_names=list(FEATURE_SIZES),
            output_names=outputs,
            dynamic_shapes=(tuple({0: signs} for _feature in FEATURE_SIZES),),
            optimize=False,  # keeps each weight under its name; ONNX Runtime optimises as it loads
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    # The exporter's notes hold the paths of the machine that ran it.
    graph = model.graph
    for part in [graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer]:
        del part.metadata_props[:]
    return model


def with_calibration(model: onnx.ModelProto, calibration: Calibration) -> Encoder:
    onnx.helper.set_model_props(model, {"signary": json.dumps({"calibration": asdict(calibration)})})
    return Encoder(model.SerializeToString())


def recalibrated(encoder: Encoder, calibration: Calibration) -> Encoder:
    return with_calibration(onnx.load_from_string(encoder.model), calibration)


def network_of(encoder: Encoder) -> Network:
    stored = {
        each.name: onnx.numpy_helper.to_array(each)
        for each in onnx.load_from_string(encoder.model).graph.initializer
    }
    network = Network()
    network.load_state_dict(
        {
            name: value if name.endswith("num_batches_tracked") else torch.tensor(stored[name])
            for name, value in network.state_dict().items()
        }
    )
    return network.eval()
