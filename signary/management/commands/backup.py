from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from dictionary.formats.files import replacing
from signary.hosting.backups import BackupError, back_up


class Command(BaseCommand):
    help = "Write the database and the media to one zip. The site can go on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with replacing(file, 0o600) as content:
                rows, files, gone = back_up(content)
        except (BackupError, OSError, DatabaseError) as error:
            raise CommandError(f"No backup was made: {error}") from None
        self.stdout.write(f"Wrote {file}: {rows} rows and {files} files.")
        if gone:
            raise CommandError(
                f"{len(gone)} files were missing, or deleted meanwhile, such as {gone[0]}. Back up again."
            )
