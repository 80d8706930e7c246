from argparse import ArgumentParser
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from corpus.formats.transcript import Role, Tier, Transcript
from corpus.importing.corpus_import import (
    CorpusChoices,
    CorpusImport,
    attach_files,
    expanded,
    read_transcripts,
)
from dictionary.formats.files import FileError, files_in
from dictionary.formats.languages import language_code
from dictionary.management.import_command import ImportCommand
from dictionary.references.folders import is_video

TIER_OPTIONS = {Role.GLOSS: "gloss_tier", Role.TRANSLATION: "translation_tier", Role.SPAN: "sentence_tier"}


class Command(ImportCommand):
    help = "Add or update examples from ELAN, SRT, WebVTT or a table of sentences, or attach their videos."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="or a folder of them")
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
        credit = self.credit(options)
        choices = CorpusChoices(
            videos=pairs(options["video"]),
            aliases=pairs(options["alias"]),
            create=not options["list_unknown"],
            draft=options["draft"],
            signer=credit["signer"],
            source=credit["source"],
            licence=credit["licence"],
        )
        if not (paths := expanded(files)):
            raise CommandError("There is no corpus file there.")
        dictionary = self.dictionary_for(options)
        with self.importing(dictionary, files[0]) as report:
            transcripts = read_transcripts(paths, dictionary, report)
            choices.tiers = chosen_tiers(transcripts, options)
            corpus = CorpusImport(dictionary, transcripts, choices, report)
            used = (tier for each in transcripts for tier in each.tiers if tier.role != Role.NONE)
            for line in dict.fromkeys(map(described, used)):
                self.stdout.write(line)
            folders = {path.parent for path in paths}
            beside = (
                files_in(videos)
                if videos
                else [file for each in folders for pattern in ("*", "*/*") for file in each.glob(pattern)]
            )
            nearby = [path for path in beside if is_video(path) and path.is_file()]
            attach_files(dictionary, corpus.apply(None), list(filter(is_video, paths)), nearby, report)


def described(tier: Tier) -> str:
    in_language = f" ({tier.language})" if tier.role == Role.TRANSLATION else ""
    return f"{tier.name}: {tier.role}{in_language}"


def pairs(texts: list[str]) -> dict[str, str]:
    if wrong := [text for text in texts if "=" not in text]:
        raise CommandError(f"{wrong[0]!r} needs an = between its two parts.")
    return {text.partition("=")[0].strip(): text.partition("=")[2].strip() for text in texts}


def chosen_tiers(transcripts: list[Transcript], options: dict[str, Any]) -> dict[str, dict[str, str]]:
    tiers = [tier for transcript in transcripts for tier in transcript.tiers]
    chosen = {
        tier.name: {"role": str(Role.NONE)} for tier in tiers if options.get(TIER_OPTIONS.get(tier.role, ""))
    }
    for role, option in TIER_OPTIONS.items():
        for text in options[option]:
            pattern, _equals, language = text.partition("=")
            wanted = pattern.casefold().replace("[", "[[]")
            if not (names := {tier.name for tier in tiers if fnmatchcase(tier.name.casefold(), wanted)}):
                raise FileError(
                    f"It has no tier {pattern!r}. Its tiers are: "
                    f"{', '.join(dict.fromkeys(tier.name for tier in tiers))}"
                )
            if language and not language_code(language):
                raise FileError(f"{language!r} is not a language code.")
            chosen |= dict.fromkeys(
                names, {"role": str(role)} | ({"language": language_code(language)} if language else {})
            )
    return chosen
