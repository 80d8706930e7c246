from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dictionary.management.training_extra import needs_training_extra
from recognition.form.asl_lex import AslLex
from recognition.form.describer import SHIPPED
from recognition.formats.packs import PackError, read_pack
from recognition.training.config import DESCRIBING


class Command(BaseCommand):
    help = "Train the network that names a sign's form, on landmark packs and ASL-LEX's coding."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("packs", metavar="PACK", type=Path, nargs="+")
        parser.add_argument("--asl-lex", type=Path, required=True, help="its signdata CSV")
        parser.add_argument("--epochs", type=int, default=DESCRIBING.epochs)
        parser.add_argument("--out", type=Path, default=SHIPPED)

    def handle(self, *, packs: list[Path], asl_lex: Path, epochs: int, out: Path, **options: Any) -> None:
        with needs_training_extra():
            from recognition.training.train_describer import train_describer
        try:
            examples = [example for pack in packs for example in read_pack(pack)]
            lexicon = AslLex(asl_lex)
        except (PackError, OSError, KeyError, UnicodeError) as error:
            raise CommandError(f"Cannot read the data: {error}") from None
        out.write_bytes(
            train_describer(examples, lexicon, replace(DESCRIBING, epochs=epochs), self.stdout.write)
        )
