"""Training the describer on clips whose glosses have a namesake in ASL-LEX."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..features import features
from ..form.asl_lex import COLUMNS, AslLex, Coding, gloss_of
from ..form.vocabulary import UNITS
from ..formats.packs import LabelledClip
from .config import TrainConfig
from .dataset import Batch, TrainingSet
from .describer_network import OUTPUTS, DescriberNetwork
from .export import onnx_of
from .train import Log, train, without_denormals

MAX_CODINGS = 4
UNKNOWN = -1
SYMMETRY = {"SymmetricalOrAlternating": 1, "SymmetryViolation": 1, "OneHanded": UNKNOWN}
OTHER_SIGN = 0.05  # the odds that a clip is none of the signs that its gloss suggests


def targets_of(coding: Coding) -> list[int]:
    """In the order of `OUTPUTS`."""

    def code(unit: str, text: str) -> int:
        value = UNITS[unit].named_by(text)
        return UNITS[unit].names.index(value) if value else UNKNOWN

    targets = {unit: code(unit, coding[column]) for unit, column in COLUMNS.items()}
    reshapes = "1" in (coding["FlexionChange"], coding["SpreadChange"]) or coding["NumberOfMorphemes"] != "1"
    targets |= {
        "relation": SYMMETRY.get(coding["SignType"], 0),
        "reshapes": int(reshapes),
        "end_movement": 2 if coding["UlnarRotation"] == "1" else int(coding["RepeatedMovement"] == "1"),
        "end_handshape": code("handshape", coding["HandshapeM2"]) if reshapes else targets["handshape"],
        "passive_handshape": code("handshape", coding["NonDominantHandshape"]),
    }
    return [targets[name] for name in OUTPUTS]


def loss_of(logits: Sequence[Tensor], targets: Tensor, weights: Tensor, priors: list[Tensor]) -> Tensor:
    """A gloss often covers several signs. So a clip may be any of its codings, or none of them.

    `targets` is (clips, codings, outputs), and `weights` is how likely each coding is beforehand.
    """
    known = targets != UNKNOWN
    chances = torch.stack(
        [each.log_softmax(-1).gather(1, targets[..., head].clamp(0)) for head, each in enumerate(logits)], -1
    )
    by_chance = torch.stack([prior[targets[..., head]] for head, prior in enumerate(priors)], -1)
    with torch.no_grad():
        odds = weights * (0.5 * ((chances - by_chance) * known).sum(-1)).exp()
        belief = odds / (odds.sum(1, keepdim=True) + OTHER_SIGN)
    return -(belief[..., None] * chances * known).sum() / len(targets)


def codings_for(
    examples: Sequence[LabelledClip], lexicon: AslLex
) -> dict[str, list[tuple[float, list[int]]]]:
    held_out = {each.gloss for each in examples if each.unseen_sign}
    codings = {}
    for gloss in {each.gloss for each in examples} - held_out:
        possible = [each for each in lexicon.possible(gloss) if gloss_of(each) not in held_out][:MAX_CODINGS]
        if possible:
            codings[gloss] = [(1 if gloss_of(each) == gloss else 0.15, targets_of(each)) for each in possible]
    return codings


@without_denormals()
def fit_describer(
    examples: Sequence[LabelledClip], lexicon: AslLex, config: TrainConfig, log: Log
) -> DescriberNetwork:
    """It never sees a test signer, a sign marked as unseen, or a video that is also filed under one."""
    codings = codings_for(examples, lexicon)
    shared = {each.take for each in examples if each.unseen_sign} - {""}
    coded = [each for each in examples if each.gloss in codings]
    training_set = TrainingSet(
        [each for each in coded if each.split != "test" and each.take not in shared], config
    )
    targets = torch.full((len(training_set.labels), MAX_CODINGS, len(OUTPUTS)), UNKNOWN)
    weights = torch.zeros(targets.shape[:2])
    for take, labels in enumerate(training_set.labels):
        likeliest = sorted(
            (each for label in labels for each in codings[training_set.glosses[label]]), reverse=True
        )
        for place, (weight, codes) in enumerate(likeliest[:MAX_CODINGS]):
            weights[take, place] = weight
            targets[take, place] = torch.tensor(codes)
    counts = [each[each != UNKNOWN].bincount() + 1 for each in targets.unbind(-1)]
    priors = [(each / each.sum()).log() for each in counts]

    torch.manual_seed(config.seed)
    network = DescriberNetwork(config.dropout)

    def batch_loss(batch: Batch) -> Tensor:
        logits = network(*map(torch.from_numpy, features(batch.steps)))
        return loss_of(logits, targets[batch.takes], weights[batch.takes], priors)

    train(network, nn.ParameterList(), training_set, batch_loss, log)
    return network.eval()


def train_describer(
    examples: Sequence[LabelledClip], lexicon: AslLex, config: TrainConfig, log: Log
) -> bytes:
    torch.set_num_threads(1)  # the network is too small to gain from more
    network = fit_describer(examples, lexicon, config, log)
    return bytes(onnx_of(network, [f"{name}_logits" for name in OUTPUTS]).SerializeToString())
