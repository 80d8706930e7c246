"""The starter dictionary's file: a zip with `signs.json`, and each variant's vectors, figure and form."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

STARTER = Path(__file__).with_name("asl.zip")
LONG_AGO = (1980, 1, 1, 0, 0, 0)  # so that the same content gives the same file


@dataclass(frozen=True)
class Variant:
    vectors: bytes
    figure: bytes  # empty unless two signers make it
    description: bytes = b""


@dataclass(frozen=True)
class StarterSign:
    gloss: str
    words: list[str]
    synonyms: list[str]
    variants: list[Variant]


@dataclass(frozen=True)
class Starter:
    encoder: str
    signs: list[StarterSign]
    describer: str = ""


def write_starter(starter: Starter, path: Path) -> None:
    variants = [variant for sign in starter.signs for variant in sign.variants]
    signs = [
        vars(sign) | {"variants": [list(map(len, vars(each).values())) for each in sign.variants]}
        for sign in starter.signs
    ]
    members = {
        "signs.json": json.dumps(vars(starter) | {"signs": signs}).encode(),
        "variants.bin": b"".join(part for variant in variants for part in vars(variant).values()),
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name, LONG_AGO), content, zipfile.ZIP_DEFLATED)


def read_starter(path: Path) -> Starter:
    with zipfile.ZipFile(path) as archive, archive.open("variants.bin") as blobs:
        listing = json.loads(archive.read("signs.json"))
        signs = [
            StarterSign(
                **sign | {"variants": [Variant(*map(blobs.read, sizes)) for sizes in sign["variants"]]}
            )
            for sign in listing["signs"]
        ]
    return Starter(**listing | {"signs": signs})
