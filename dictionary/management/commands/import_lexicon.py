from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from dictionary.editing.glosses import Glosses
from dictionary.formats.files import FileError
from dictionary.formats.languages import language_code
from dictionary.jobs.report import JobReport
from dictionary.lexicon_files.importer import (
    LexiconChoices,
    erases_by_default,
    file_language,
    import_lexicon,
    plan_changes,
)
from dictionary.lexicon_files.mapping import (
    ROLES,
    WORD_ROLES,
    Use,
    column_named,
    listed,
    mapping_problem,
    suggest_mapping,
)
from dictionary.lexicon_files.rows import LexiconFile, read_lexicon
from dictionary.management.import_command import ImportCommand
from dictionary.models import Dictionary


class Command(ImportCommand):
    help = "Add or update signs from a CSV, TSV, XLSX or ECV file."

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
            "--preview", action="store_true", help="say what would happen, and change nothing"
        )

    def handle(
        self, *, file: Path, gloss_column: str, erase: bool | None, preview: bool, **options: Any
    ) -> None:
        try:
            lexicon = read_lexicon(file, gloss_column)
            known = self.stored_dictionary(options, is_preview=preview)
            mapping = suggest_mapping(lexicon.table, Glosses(known).any_case if known else (), gloss_column)
            for correction in options["column"]:
                name, _equals, use = correction.rpartition("=")
                role, _colon, language = use.partition(":")
                if role not in ROLES or (language and not language_code(language)):
                    raise CommandError(f"--column {correction}: write it like Meaning=words:fr")
                mapping[column_named(lexicon.table, name)] = Use(role, language_code(language))
        except (FileError, OSError) as error:
            raise CommandError(f"{file}: {error}") from None
        if problem := mapping_problem(mapping):
            raise CommandError(
                f"{file}: {problem} Name it with --gloss-column. The columns are: {listed(lexicon.table)}"
            )
        for column, use in mapping.items():
            if use.role != "columns":
                in_language = f" ({use.language})" if use.language else ""
                self.stdout.write(f"{column}: {ROLES[use.role]}{in_language}")
        if erase is None:
            erase = erases_by_default(lexicon)
        choices = LexiconChoices(mapping, options["draft"], erase)
        worded = (use.language for use in mapping.values() if use.role in WORD_ROLES)
        language = file_language(mapping) or next(worded, "")
        dictionary = known or self.new_dictionary(options, language)
        if preview:
            return self.preview(dictionary, lexicon, choices)
        with self.importing(dictionary, file) as report:
            import_lexicon(dictionary, lexicon, choices, None, report)

    def preview(self, dictionary: Dictionary, lexicon: LexiconFile, choices: LexiconChoices) -> None:
        report = JobReport()
        try:
            plan_changes(dictionary, lexicon, choices, report)
        except FileError as error:
            report.refuse(lexicon.name, error)
        report.notes.append("This is a preview: nothing has changed.")
        self.conclude(report, is_preview=True)
