import zipfile
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from signary.hosting.backups import BackupError, restore


class Command(BaseCommand):
    help = "Load a backup into a new site, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as content:
                restore(content)
        except (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, KeyError) as error:
            raise CommandError(f"{file} is not a Signary backup, or is damaged: {error}") from None
        except (BackupError, OSError, DatabaseError) as error:
            raise CommandError(error) from None
        self.stdout.write("Restored. Start the site with `serve`.")
