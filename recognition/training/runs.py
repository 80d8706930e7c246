"""Whole training runs: from examples to a calibrated encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import torch

from ..confidence import Calibration
from ..encoder import Encoder
from ..evaluation.holdout import query_folds
from ..evaluation.report import EvaluationReport, report_on
from ..evaluation.trial import encode
from ..formats.packs import LabelledClip
from ..landmarks import Flags
from .calibration import calibrate
from .config import TrainConfig
from .dataset import TrainingSet
from .export import exported, network_of, recalibrated
from .train import Log, TrainingError
from .train_encoder import fit_encoder

MIN_TO_CALIBRATE = 100


@dataclass(frozen=True)
class Run:
    config: TrainConfig
    checkpoint: Path
    log: Log
    threads: int = 1

    def trained(
        self, examples: Sequence[LabelledClip], calibration: Calibration, start: Encoder | None = None
    ) -> Encoder:
        if len({example.gloss for example in examples}) < 2:
            raise TrainingError("Training needs clips of at least two signs.")
        torch.set_num_threads(self.threads)
        self.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        self.log(f"Preparing {len(examples)} clips")
        training_set = TrainingSet(examples, self.config)
        network = fit_encoder(training_set, self.checkpoint, self.log, network_of(start) if start else None)
        return exported(network, calibration)

    def measured(
        self, name: str, encoder: Encoder, known: Sequence[LabelledClip], held_out: Sequence[LabelledClip]
    ) -> EvaluationReport:
        report = report_on([(encode(encoder, known), encode(encoder, held_out))])
        self.log(
            f"{name}: top-1 {report.top[1]:.1f}%, top-10 {report.top[10]:.1f}%, "
            f"MRR {report.mean_reciprocal_rank:.3f}"
        )
        return report


def train_held_out(run: Run, examples: Sequence[LabelledClip]) -> Encoder:
    known, held_out = (
        [each for each in examples if each.split == split and not each.unseen_sign]
        for split in ("train", "val")
    )
    encoder = run.trained(known, Calibration())
    if held_out:
        run.measured("On val", encoder, known, held_out)
    if len(held_out) < MIN_TO_CALIBRATE:
        run.log(f"Confidence is not calibrated: that takes {MIN_TO_CALIBRATE} val rows.")
        return encoder
    return recalibrated(encoder, calibrate(encoder, known, held_out))


def refit(run: Run, examples: Sequence[LabelledClip], held_out_encoder: Encoder) -> Encoder:
    """On every row but the test ones. With no signer left to calibrate on, it keeps the held-out run's."""
    return run.trained([each for each in examples if each.split != "test"], held_out_encoder.calibration)


@dataclass(frozen=True)
class Tuning:
    encoder: Encoder
    trained_on: Flags
    is_better: bool


def fine_tune(run: Run, examples: Sequence[LabelledClip], start: Encoder, baseline: Encoder) -> Tuning:
    """Fine-tune `start`, and compare the result with `baseline` on examples that it has not seen."""
    folds, by_signer = query_folds([each.gloss for each in examples], [each.signer for each in examples])
    if not folds:
        raise TrainingError(
            "Nothing is left to check the result with: some signs need two or more recorded clips."
        )
    known = list(compress(examples, ~folds[0]))
    glosses = {each.gloss for each in known}
    held_out = [each for each in compress(examples, folds[0]) if each.gloss in glosses]
    kind = (
        "of signers left out of training"
        if by_signer
        else "left out of training (too few signers are named to leave one out)"
    )
    run.log(f"Checking with {len(held_out)} clips {kind}")
    before = run.measured("Now", baseline, known, held_out)
    encoder = run.trained(known, start.calibration, start)
    after = run.measured("Fine-tuned", encoder, known, held_out)
    if len(held_out) >= MIN_TO_CALIBRATE:
        encoder = recalibrated(encoder, calibrate(encoder, known, held_out))
    is_better = after.mean_reciprocal_rank > before.mean_reciprocal_rank and after.top[10] >= before.top[10]
    return Tuning(encoder, ~folds[0], is_better)
