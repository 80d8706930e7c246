from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from dictionary.management.site_command import SiteCommand
from dictionary.models import Dictionary, Reference
from dictionary.sign_import import import_signs, sign_files

CREDIT = ("signer", "source", "licence")


class Command(SiteCommand):
    help = "Add clips to a dictionary from DIR/GLOSS.json or DIR/GLOSS/anything.json."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)
        parser.add_argument("--dictionary", metavar="SLUG", required=True, help="created if it is missing")
        parser.add_argument("--name", help="a new dictionary's sign language; by default its slug")
        parser.add_argument("--languages", default="en", help="a new dictionary's written languages: fr,en")
        parser.add_argument("--draft", action="store_true", help="keep new signs from visitors")
        for name in CREDIT:
            parser.add_argument(f"--{name}", default="", help=f"the {name} of every clip")

    def handle(self, *, folder: Path, dictionary: str, draft: bool, **options: Any) -> None:
        if not folder.is_dir():
            raise CommandError(f"{folder} is not a folder.")
        if not sign_files(folder):
            raise CommandError(f"{folder} holds no files.")
        credit = {name: options[name] for name in CREDIT}
        target = Dictionary.objects.filter(slug__iexact=dictionary).first() or Dictionary(
            slug=dictionary,
            name=options["name"] or dictionary.upper(),
            written_languages=options["languages"],
        )
        try:
            target.full_clean()
            Reference(**credit).clean_fields(exclude=["sign"])
        except ValidationError as error:
            raise CommandError(
                "; ".join(f"{name}: {causes[0]}" for name, causes in error.message_dict.items())
            ) from None
        is_new = target.pk is None
        if is_new:
            target.save()

        report = import_signs(folder, target, draft=draft, **credit)
        if is_new and not report.new_signs:
            target.delete()
        for name, cause in report.refused:
            self.stderr.write(f"Refused {str(name)!r}: {cause}")
        self.stdout.write(
            f"{report.new_signs} new signs, {report.new_references} new references, "
            f"{report.already_there} already there, {len(report.refused)} refused."
        )
        if report.refused:
            raise CommandError("Some files were refused. The others are in.")
