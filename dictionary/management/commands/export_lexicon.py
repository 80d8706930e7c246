from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dictionary.formats.files import FileError, replacing
from dictionary.lexicon_files.exporter import export_lexicon
from dictionary.management.database import dictionary_named


class Command(BaseCommand):
    help = "Write a dictionary's lexicon as .csv, .tsv, .xlsx or .ecv. An ECV has no drafts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--dictionary", metavar="SLUG", required=True)

    def handle(self, *, file: Path, dictionary: str, **options: Any) -> None:
        chosen = dictionary_named(dictionary)
        try:
            with replacing(file) as content:
                export_lexicon(chosen, file.suffix.lower(), content)
        except (FileError, OSError) as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Wrote {file}")
