import io
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dictionary.formats.files import FileError
from dictionary.lexicon_files.exporter import export_lexicon
from dictionary.management.database import dictionary_named


class Command(BaseCommand):
    help = "Write a dictionary's lexicon as .csv, .tsv, .xlsx or .ecv. An ECV has no drafts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--dictionary", metavar="SLUG", required=True)

    def handle(self, *, file: Path, dictionary: str, **options: Any) -> None:
        content = io.BytesIO()
        try:
            export_lexicon(dictionary_named(dictionary), file.suffix.lower(), content)
            file.write_bytes(content.getbuffer())
        except (FileError, OSError) as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Wrote {file}")
