import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from dictionary.management.import_command import ImportCommand
from dictionary.references.folders import import_signs, unpack_signs


class Command(ImportCommand):
    help = "Add videos, .pose files or .json clips from DIR/GLOSS.ext or DIR/GLOSS/anything.ext."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help="a folder, or a zip of one")
        super().add_arguments(parser)
        self.add_credit_arguments(parser)

    def handle(self, *, folder: Path, draft: bool, **options: Any) -> None:
        is_zip = folder.is_file() and folder.suffix.lower() == ".zip"
        if not folder.is_dir() and not is_zip:
            raise CommandError(f"{folder} is not a folder or a zip.")
        credit = self.credit(options)
        dictionary = self.dictionary_for(options)
        with (
            self.importing(dictionary, folder) as report,
            tempfile.TemporaryDirectory() as scratch,
        ):
            signs = unpack_signs(folder, Path(scratch), dictionary) if is_zip else folder
            import_signs(signs, dictionary, report, None, draft=draft, **credit)
