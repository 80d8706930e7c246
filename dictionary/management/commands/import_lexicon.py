from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from dictionary.formats.languages import language_code
from dictionary.importing.plan import Plan
from dictionary.lexicon_files.importer import LexiconImporter
from dictionary.lexicon_files.mapping import ROLES
from dictionary.management.import_command import ImportCommand, pairs


class Command(ImportCommand):
    help = "Add or update signs from a CSV, TSV, XLSX or ECV file."
    importer_class = LexiconImporter
    advice = "Use --gloss-column NAME or --column NAME=USE. The columns are:"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        super().add_arguments(parser)
        parser.add_argument("--gloss-column", metavar="NAME", default="", help="where it cannot tell")
        parser.add_argument(
            "--column",
            metavar="NAME=USE[:LANGUAGE]",
            action="append",
            default=[],
            help=f"correct the suggested mapping. USE is one of {', '.join(ROLES)}",
        )
        parser.add_argument(
            "--erase",
            action=BooleanOptionalAction,
            help="whether empty cells erase; by default only in an export",
        )
        parser.add_argument(
            "--overwrite",
            action=BooleanOptionalAction,
            help="whether it replaces what editors have changed; by default where empty cells erase",
        )

    def describe_fields(self, plan: Plan) -> None:
        for field in plan.fields:
            if field.role not in ("columns", "ignored"):
                in_language = f" ({field.language})" if field.language else ""
                self.stdout.write(f"{field.name}: {ROLES[field.role]}{in_language}")
        if kept := [field.name for field in plan.fields if field.role == "columns"]:
            self.stdout.write(f"Kept as they are, for editors: {', '.join(kept)}")

    def handle(self, *, file: Path, **options: Any) -> None:
        uses = {}
        for name, use in pairs(options["column"], str.rpartition).items():
            role, _colon, language = use.partition(":")
            if role not in ROLES or (language and not language_code(language)):
                raise CommandError(f"--column {name}={use}: write it like Meaning=words:fr")
            uses[name] = {"role": role, "language": language_code(language)}
        own = {name: options[name] for name in ("gloss_column", "erase", "overwrite")}
        self.run_import([file], options, uses=uses, **own)
