"""What every corpus format comes down to: tiers of annotations, and the videos that they are about."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from .curation import Curation


class Role(StrEnum):
    NONE = "none"
    GLOSS = "gloss"
    TRANSLATION = "translation"
    SPAN = "span"


ROLE_NAMES = {
    Role.NONE: _("Leave out"),
    Role.GLOSS: _("Glosses"),
    Role.TRANSLATION: _("Translations"),
    Role.SPAN: _("Sentence boundaries only"),
}


class Annotation(NamedTuple):
    start: int
    end: int
    text: str
    vocabulary_id: str = ""


@dataclass
class Tier:
    name: str
    annotations: list[Annotation]
    role: Role = Role.NONE
    signer: str = ""
    language: str = ""
    timed: bool = True
    separator: str = ""  # between the glosses of a sentence, where they have no times of their own
    twin_of: str = ""  # the tier whose annotations these only rename


@dataclass
class Transcript:
    name: str
    tiers: list[Tier]
    media: dict[str, int] = field(default_factory=dict)  # the videos that it lists, each with its offset
    credit: dict[str, str] = field(default_factory=dict)
    curation: Curation | None = None  # in Signary's own exports
    path: Path = Path()  # of its file, or of the first of them

    def in_role(self, *roles: Role) -> list[Tier]:
        return [tier for tier in self.tiers if tier.role in roles]


def without_suffix(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return name.removesuffix(suffix) if suffix[1:].isalnum() and len(suffix) <= 5 else name
