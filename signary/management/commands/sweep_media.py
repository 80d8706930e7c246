from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from dictionary.management.database import stored_dictionaries
from dictionary.videos.sweeping import orphans, sweep


class Command(BaseCommand):
    help = "Delete the media files, over a day old, that nothing in the database refers to."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--preview", action="store_true", help="list them, and delete nothing")

    def handle(self, *, preview: bool, **options: Any) -> None:
        if not stored_dictionaries().exists():
            raise CommandError("This database has no dictionary. Check SIGNARY_DATA and DATABASE_URL.")
        names = orphans()
        for name in names:
            self.stdout.write(name)
        if not preview:
            sweep(names)
        self.stdout.write(f"{len(names)} files {'would be' if preview else 'were'} deleted.")
