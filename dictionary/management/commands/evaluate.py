from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management import BaseCommand, CommandError
from django.template.loader import render_to_string
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidProtobuf

from dictionary.management.database import dictionary_named
from dictionary.models import Dictionary
from dictionary.references.encoders import encoder_of
from dictionary.references.training_data import labelled_clips_of
from recognition.encoder import Encoder, shipped_encoder
from recognition.evaluation.holdout import query_folds
from recognition.evaluation.protocols import Protocols, Row, accuracy_table
from recognition.evaluation.report import report_on
from recognition.evaluation.tolerance import tolerance_table
from recognition.evaluation.trial import Encoded, encode
from recognition.evaluation.trust import confidence_table
from recognition.formats.packs import PackError, read_pack

TABLES = {"accuracy": accuracy_table, "tolerance": tolerance_table, "confidence": confidence_table}
Folds = list[tuple[Encoded, Encoded]]


class Command(BaseCommand):
    help = "Measure recognition on a dictionary's references or a landmark pack, and write a report."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--dictionary", metavar="SLUG")
        source.add_argument("--pack", type=Path, help="search its train rows with those of --split")
        source.add_argument("--protocols", type=Path, metavar="PACKS", help="print the model card's tables")
        parser.add_argument("--encoder", type=Path, help="an .onnx file; by default, the one in use")
        parser.add_argument("--split", choices=["val", "test"], default="test")
        parser.add_argument(
            "--tables", choices=TABLES, nargs="+", default=list(TABLES), help="with --protocols"
        )
        parser.add_argument("--out", type=Path, default=Path("evaluation.html"))

    def handle(self, *, split: str, out: Path, **options: Any) -> None:
        try:
            chosen = Encoder(options["encoder"].read_bytes()) if options["encoder"] else None
            if options["protocols"]:
                protocols = Protocols(chosen or shipped_encoder(), options["protocols"], split)
                for table in options["tables"]:
                    self.print_table(TABLES[table](protocols))
                if not chosen:
                    self.stdout.write(
                        "The shipped encoder trained on C's signs: give a held-out --encoder for C."
                    )
            elif options["pack"]:
                encoder = chosen or shipped_encoder()
                self.report(options["pack"].name, encoder, pack_folds(options["pack"], encoder, split), out)
            else:
                dictionary = dictionary_named(options["dictionary"])
                encoder = chosen or encoder_of(dictionary)
                self.report(dictionary.name, encoder, dictionary_folds(dictionary, encoder), out)
        except (PackError, OSError, InvalidProtobuf) as error:
            raise CommandError(error) from None

    def print_table(self, rows: Iterator[Row]) -> None:
        for number, row in enumerate(rows):
            self.stdout.write(f"| {' | '.join(row)} |")
            if number == 0:
                self.stdout.write("|---" * len(row) + "|")
        self.stdout.write("")

    def report(self, name: str, encoder: Encoder, folds: Folds, out: Path) -> None:
        folds = [(known, asked.of_signs(known.glosses)) for known, asked in folds]
        folds = [(known, asked) for known, asked in folds if len(asked)]
        if not folds:
            raise CommandError("There is nothing to search with: some sign needs two or more recorded clips.")
        report = report_on(folds)
        page = render_to_string(
            "dictionary/evaluation.html", {"name": name, "encoder": encoder.id, "report": report}
        )
        out.write_text(page, encoding="utf-8")
        self.stdout.write(
            f"{report.queries} searches among {report.signs} signs: top-1 {report.top[1]:.1f}%, "
            f"top-10 {report.top[10]:.1f}%, MRR {report.mean_reciprocal_rank:.3f}. The report is in {out}"
        )


def pack_folds(pack: Path, encoder: Encoder, split: str) -> Folds:
    examples = [example for example in read_pack(pack) if not example.unseen_sign]
    known, asked = (
        encode(encoder, [each for each in examples if each.split == name]) for name in ("train", split)
    )
    return [(known, asked)]


def dictionary_folds(dictionary: Dictionary, encoder: Encoder) -> Folds:
    examples = labelled_clips_of(dictionary)
    encoded = encode(encoder, list(examples.values()))
    folds, _by_signer = query_folds(encoded.glosses.tolist(), encoded.signers.tolist())
    # A tuned encoder knows its training clips by heart, so they are never the queries.
    unseen = ~np.isin(list(examples), dictionary.tuned_encoder.trained_on if dictionary.tuned_encoder else [])
    return [(encoded[~held], encoded[held & unseen]) for held in folds]
