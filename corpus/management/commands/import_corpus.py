from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from corpus.formats.transcript import Role
from corpus.importing.importer import CorpusImporter
from corpus.importing.tier_plan import Pattern
from dictionary.formats.languages import language_code
from dictionary.importing.plan import Plan
from dictionary.management.import_command import ImportCommand, pairs

TIER_OPTIONS = {Role.GLOSS: "gloss_tier", Role.TRANSLATION: "translation_tier", Role.SPAN: "sentence_tier"}


class Command(ImportCommand):
    help = "Add or update examples from ELAN, SRT, WebVTT or a table of sentences, or attach their videos."
    importer_class = CorpusImporter

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="or a folder or zip of them")
        super().add_arguments(parser)
        self.add_credit_arguments(parser)
        repeated: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument(
            "--gloss-tier", metavar="NAME", help="instead of those suggested; * matches anything", **repeated
        )
        parser.add_argument("--translation-tier", metavar="NAME[=LANGUAGE]", **repeated)
        parser.add_argument(
            "--sentence-tier", metavar="NAME", help="one that only marks where sentences lie", **repeated
        )
        parser.add_argument("--videos", metavar="DIR", type=Path, help="by default, beside each file")
        parser.add_argument(
            "--video", metavar="SIGNER=NAME", help="which listed video shows a signer", **repeated
        )
        parser.add_argument("--alias", metavar="ANNOTATION=GLOSS", **repeated)
        parser.add_argument(
            "--list-unknown", action="store_true", help="list unknown glosses, and create none"
        )

    def handle(self, *, files: list[Path], videos: Path | None, **options: Any) -> None:
        if videos and not videos.is_dir():
            raise CommandError(f"{videos} is not a folder.")
        self.run_import(
            files,
            options,
            patterns=tier_patterns(options),
            videos=pairs(options["video"]),
            video_folder=str(videos or ""),
            aliases=pairs(options["alias"]),
            create=not options["list_unknown"],
        )

    def describe_fields(self, plan: Plan) -> None:
        for field in plan.fields:
            if field.role != Role.NONE:
                in_language = f" ({field.language})" if field.role == Role.TRANSLATION else ""
                self.stdout.write(f"{field.name}: {field.role}{in_language}")
        if any(field.role == Role.NONE for field in plan.fields):
            self.stdout.write(
                "To use other tiers, name them with --gloss-tier, --translation-tier or --sentence-tier."
            )


def tier_patterns(options: dict[str, Any]) -> list[Pattern]:
    patterns = []
    for role, option in TIER_OPTIONS.items():
        for text in options[option]:
            pattern, _equals, language = text.partition("=")
            if language and not language_code(language):
                raise CommandError(f"{language!r} is not a language code.")
            patterns.append((role, pattern, language_code(language)))
    return patterns
