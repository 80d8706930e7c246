from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dictionary.starter.archive import STARTER, write_starter
from dictionary.starter.builder import build_starter
from recognition.encoder import shipped_encoder
from recognition.formats.packs import PackError, read_pack


class Command(BaseCommand):
    help = "Fit the starter dictionary to landmark packs, with the shipped encoder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("packs", metavar="PACK", type=Path, nargs="+")
        parser.add_argument("--out", type=Path, default=STARTER)

    def handle(self, *, packs: list[Path], out: Path, **options: Any) -> None:
        try:
            examples = [example for pack in packs for example in read_pack(pack)]
        except PackError as error:
            raise CommandError(error) from None
        starter = build_starter(examples, shipped_encoder())
        write_starter(starter, out)
        figures = [sum(bool(variant.figure) for variant in sign.variants) for sign in starter.signs]
        self.stdout.write(
            f"{len(figures)} signs, {sum(map(bool, figures))} with a picture, {sum(figures)} figures, "
            f"{out.stat().st_size / 1e6:.1f} MB in {out}"
        )
