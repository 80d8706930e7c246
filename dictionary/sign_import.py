"""Adding a folder of clips to a dictionary: `GLOSS.json`, or `GLOSS/anything.json`."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from django.db import transaction
from django.utils.translation import gettext as _

from recognition.cleaning import clean
from recognition.clip import Clip, ClipError, read_clip
from recognition.landmarks import Floats
from recognition.standard_body import figure_of
from recognition.storage import clip_to_bytes, motion_to_bytes, vectors_to_bytes
from recognition.trimming import trace

from .encoders import encoder_of
from .models import Dictionary, Reference, Sign, Vectors
from .models.lexicon import MAX_GLOSS

BATCH = 100
LITTER = {"thumbs.db", "desktop.ini", "__macosx"}


@dataclass
class Report:
    new_signs: int = 0
    new_references: int = 0
    already_there: int = 0
    refused: list[tuple[Path, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Production:
    """A clip that has passed every check, with what will be stored of it."""

    gloss: str
    reference: Reference
    trace: Floats


def production_of(gloss: str, clip: Clip, **credit: str) -> Production:
    motion = clean(clip)
    key = hashlib.sha256(clip.seconds.tobytes() + clip.points.tobytes()).hexdigest()
    reference = Reference(
        key=key, clip=clip_to_bytes(clip), figure=motion_to_bytes(figure_of(motion)), **credit
    )
    return Production(gloss, reference, trace(motion))


def sign_files(folder: Path) -> list[Path]:
    def is_litter(path: Path) -> bool:
        return any(part.startswith(".") or part.lower() in LITTER for part in path.relative_to(folder).parts)

    return sorted(path for path in folder.rglob("*") if path.is_file() and not is_litter(path))


def gloss_of(path: Path) -> str:
    """`path` is relative to the imported folder."""
    if len(path.parts) > 2:
        raise ClipError("malformed", _("It lies too deep: use GLOSS.json or GLOSS/anything.json."))
    # macOS stores an accent apart from its letter.
    gloss = " ".join(unicodedata.normalize("NFC", path.parent.name or path.stem).split())
    if not 0 < len(gloss) <= MAX_GLOSS or any(
        unicodedata.category(letter) in ("Cc", "Cs") for letter in gloss
    ):
        raise ClipError("malformed", _("Its gloss must be UTF-8 text of at most %d characters.") % MAX_GLOSS)
    return gloss


def productions_in(folder: Path, report: Report, credit: dict[str, str]) -> Iterator[Production]:
    for path in sign_files(folder):
        name = path.relative_to(folder)
        try:
            if path.suffix.lower() != ".json":
                raise ClipError("malformed", _("It is not a clip in a .json file."))
            yield production_of(gloss_of(name), read_clip(path), **credit)
        except (ClipError, OSError) as error:
            report.refused.append((name, str(error)))


def import_signs(folder: Path, dictionary: Dictionary, *, draft: bool = False, **credit: str) -> Report:
    report = Report()
    signs = Glosses(dictionary, draft=draft)
    batch: list[Production] = []
    for production in productions_in(folder, report, credit):
        batch.append(production)
        if len(batch) == BATCH:
            store(batch, signs, report)
            batch = []
    if batch:
        store(batch, signs, report)
    return report


class Glosses:
    """A dictionary's signs by gloss. Another letter case finds a sign too, if it can mean only one."""

    def __init__(self, dictionary: Dictionary, *, draft: bool) -> None:
        self.dictionary, self.draft = dictionary, draft
        self.exact = dict(dictionary.signs.values_list("gloss", "pk"))
        self.any_case = defaultdict(list)
        for gloss, pk in self.exact.items():
            self.any_case[gloss.casefold()].append(pk)

    def __contains__(self, gloss: str) -> bool:
        return gloss in self.exact or len(self.any_case[gloss.casefold()]) == 1

    def id_of(self, gloss: str) -> int:
        return self.exact.get(gloss) or self.any_case[gloss.casefold()][0]

    def create_unknown(self, glosses: list[str]) -> int:
        unknown = [gloss for gloss in dict.fromkeys(glosses) if gloss not in self]
        signs = Sign.objects.bulk_create(
            Sign(dictionary=self.dictionary, gloss=gloss, published=not self.draft) for gloss in unknown
        )
        self.exact.update((sign.gloss, sign.pk) for sign in signs)
        return len(signs)


@transaction.atomic
def store(batch: list[Production], signs: Glosses, report: Report) -> None:
    # Revising locks the dictionary's row, so its encoder cannot change before these vectors are in.
    signs.dictionary.revise()
    signs.dictionary.refresh_from_db()
    report.new_signs += signs.create_unknown([production.gloss for production in batch])
    fresh = {(signs.id_of(each.gloss), each.reference.key): each for each in batch}
    stored = Reference.objects.filter(
        sign__in={sign for sign, _key in fresh}, key__in={key for _sign, key in fresh}
    )
    for pair in stored.values_list("sign", "key"):
        fresh.pop(pair, None)
    report.new_references += len(fresh)
    report.already_there += len(batch) - len(fresh)
    if not fresh:
        return
    for (sign, _key), production in fresh.items():
        production.reference.sign_id = sign
    references = Reference.objects.bulk_create(production.reference for production in fresh.values())
    encoder = encoder_of(signs.dictionary)
    vectors = encoder.embed(np.stack([production.trace for production in fresh.values()])).vectors
    Vectors.objects.bulk_create(
        Vectors(reference=reference, encoder=encoder.id, values=vectors_to_bytes(vector))
        for reference, vector in zip(references, vectors, strict=True)
    )
