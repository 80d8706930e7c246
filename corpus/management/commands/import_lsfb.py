from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus.importing.lsfb import LsfbImporter
from dictionary.management.import_command import ImportCommand


class Command(ImportCommand):
    help = "Load the LSFB dataset: isolated clips as references, continuous videos as examples."
    importer_class = LsfbImporter

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help="it holds isol/, cont/ or both")
        super().add_arguments(parser)
        parser.add_argument(
            "--videos-per-sign", metavar="N", type=int, default=1, help="the other clips are shown as figures"
        )

    def handle(self, *, folder: Path, videos_per_sign: int, **options: Any) -> None:
        options["name"] = options["name"] or "Langue des signes de Belgique francophone"
        self.run_import([folder], options, videos_per_sign=max(videos_per_sign, 0))
