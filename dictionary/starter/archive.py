"""The starter dictionary's file: a zip with `signs.json`, and each variant's vectors, figure and form."""

import json
import zipfile
from dataclasses import astuple, dataclass
from pathlib import Path

STARTER = Path(__file__).with_name("asl.zip")
LONG_AGO = (1980, 1, 1, 0, 0, 0)  # so that the same content gives the same file


@dataclass(frozen=True)
class Variant:
    vectors: bytes
    figure: bytes  # empty unless two signers make it
    description: bytes


@dataclass(frozen=True)
class StarterSign:
    gloss: str
    words: list[str]
    synonyms: list[str]
    variants: list[Variant]


@dataclass(frozen=True)
class Starter:
    encoder: str
    describer: str
    signs: list[StarterSign]


def write_starter(starter: Starter, path: Path) -> None:
    listed_signs = []
    blobs: list[bytes] = []
    for sign in starter.signs:
        sizes = []
        for variant in sign.variants:
            parts = astuple(variant)
            blobs += parts
            sizes.append([len(part) for part in parts])
        listed_signs.append(vars(sign) | {"variants": sizes})
    listing = {"encoder": starter.encoder, "signs": listed_signs, "describer": starter.describer}
    members = {"signs.json": json.dumps(listing).encode(), "variants.bin": b"".join(blobs)}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name, LONG_AGO), content, zipfile.ZIP_DEFLATED)


def read_starter(path: Path) -> Starter:
    signs = []
    with zipfile.ZipFile(path) as archive, archive.open("variants.bin") as blobs:
        listing = json.loads(archive.read("signs.json"))
        for sign in listing["signs"]:
            variants = [Variant(*map(blobs.read, sizes)) for sizes in sign["variants"]]
            signs.append(StarterSign(sign["gloss"], sign["words"], sign["synonyms"], variants))
    return Starter(listing["encoder"], listing["describer"], signs)
