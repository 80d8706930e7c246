import os
from argparse import ArgumentParser
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.management import BaseCommand, CommandError

from dictionary.management.database import dictionary_named
from dictionary.management.training_extra import needs_training_extra
from dictionary.models import Dictionary, Reference, TunedEncoder
from dictionary.references.encoders import encoder_of
from dictionary.references.indexing import activate
from dictionary.references.training_data import labelled_clips_of
from recognition.encoder import Encoder, shipped_encoder
from recognition.formats.packs import PackError, read_pack
from recognition.training.config import FINE_TUNING, TrainConfig

if TYPE_CHECKING:
    from recognition.training.runs import Run


class Command(BaseCommand):
    help = "Fine-tune the encoder on a dictionary, or train a new one on packs. Run it again to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument(
            "--dictionary", metavar="SLUG", help="fine-tune, and use the result if it is better"
        )
        source.add_argument(
            "--pack", type=Path, action="append", help="train on its train rows; may be repeated"
        )
        parser.add_argument(
            "--undo", action="store_true", help="go back to the dictionary's previous encoder"
        )
        parser.add_argument(
            "--refit",
            type=Path,
            metavar="ENCODER",
            help="use all but test rows, and this encoder's calibration",
        )
        parser.add_argument(
            "--out", type=Path, help="the folder for the checkpoint, and for a pack's encoder.onnx"
        )
        parser.add_argument("--epochs", type=int)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--threads", type=int, default=max((os.cpu_count() or 1) - 1, 1))

    def handle(
        self, *, pack: list[Path] | None, epochs: int | None, seed: int, threads: int, **options: Any
    ) -> None:
        dictionary = None if pack else dictionary_named(options["dictionary"])
        if options["undo"]:
            return self.undo(dictionary)
        if (epochs is not None and epochs < 1) or threads < 1 or seed < 0:
            raise CommandError("--epochs and --threads must be 1 or more, and --seed 0 or more.")
        with needs_training_extra():
            from recognition.training.runs import Run
            from recognition.training.train import TrainingError
        config = FINE_TUNING if dictionary else TrainConfig()
        folder = options["out"] or (
            settings.DATA / "runs" / dictionary.slug if dictionary else Path("runs/encoder")
        )
        run = Run(
            replace(config, epochs=epochs or config.epochs, seed=seed),
            folder / "checkpoint.pt",
            self.log,
            threads,
        )
        try:
            if dictionary:
                self.tune(run, dictionary)
            else:
                self.train(run, pack or [], options["refit"])
        except (TrainingError, PackError, OSError) as error:
            raise CommandError(error) from None

    def log(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()

    def train(self, run: "Run", packs: list[Path], held_out: Path | None) -> None:
        from recognition.training.runs import refit, train_held_out

        examples = [example for pack in packs for example in read_pack(pack)]
        encoder = (
            refit(run, examples, Encoder(held_out.read_bytes()))
            if held_out
            else train_held_out(run, examples)
        )
        path = run.checkpoint.with_name("encoder.onnx")
        path.write_bytes(encoder.model)
        self.log(f"The encoder is in {path}")

    def tune(self, run: "Run", dictionary: Dictionary) -> None:
        from recognition.training.runs import fine_tune

        if Reference.objects.filter(sign__dictionary=dictionary, computed=True).exists():
            raise CommandError(
                "This dictionary has computed references, which work only with the shipped encoder."
            )
        examples = labelled_clips_of(dictionary)
        tuning = fine_tune(run, list(examples.values()), shipped_encoder(), baseline=encoder_of(dictionary))
        if tuning.is_better:
            tuned = TunedEncoder.objects.create(
                dictionary=dictionary,
                file=ContentFile(tuning.encoder.model, f"{tuning.encoder.id}.onnx"),
                replaced=dictionary.tuned_encoder,
                trained_on=list(compress(examples, tuning.trained_on)),
            )
            activate(dictionary, tuned)
            self.log("It is better, and now in use. To go back, run this again with --undo.")
        else:
            self.log("It is no better, so nothing has changed.")
        run.checkpoint.unlink()

    def undo(self, dictionary: Dictionary | None) -> None:
        if dictionary is None or dictionary.tuned_encoder is None:
            raise CommandError("There is nothing to undo: name a dictionary that has a fine-tuned encoder.")
        activate(dictionary, dictionary.tuned_encoder.replaced)
        self.log(f"{dictionary} uses encoder {encoder_of(dictionary).id} again.")
