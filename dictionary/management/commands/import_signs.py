from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from dictionary.formats.zips import is_zip
from dictionary.management.import_command import ImportCommand
from dictionary.references.importer import SignsImporter


class Command(ImportCommand):
    help = "Add videos, .pose files or .json clips from DIR/GLOSS.ext or DIR/GLOSS/anything.ext."
    importer_class = SignsImporter

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help="a folder, or a zip of one")
        super().add_arguments(parser)
        self.add_credit_arguments(parser)

    def handle(self, *, folder: Path, **options: Any) -> None:
        if not folder.is_dir() and not is_zip(folder):
            raise CommandError(f"{folder} is not a folder or a zip.")
        self.run_import([folder], options)
