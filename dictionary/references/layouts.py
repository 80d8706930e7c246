"""Whether a folder's name is the gloss of its files, or only gathers files that have their own."""

import re
from collections import Counter
from enum import Enum

from ..editing.resolver import How, Resolver
from ..text import fold

TAKE_WORDS = (
    "take|prise|toma|v|version|img|vid|video|mov|mvi|dsc|pxl|clip|cam|signer|s|front|side|left|right|slow"
)
TAKE = re.compile(rf"(?:(?:{TAKE_WORDS})?[\W\d_]*+)++")
COLLECTIONS = {
    "clips",
    "videos",
    "signs",
    "signes",
    "senas",
    "sinais",
    "gestos",
    "files",
    "media",
    "new folder",
}
MANY_FILES = 20


class Layout(Enum):
    FOLDER = "folders"
    FILES = "files"
    UNSURE = "unsure"


def layouts_of(folders: dict[str, list[str]], resolver: Resolver, *, may_wrap: bool) -> dict[str, Layout]:
    """`folders` has the names of each one's files, without their endings.

    `may_wrap` is for the only folder of a zip, which is as often just the folder that was zipped.
    """
    repeats = Counter(fold(name) for names in folders.values() for name in set(names))
    return {
        folder: layout_of(folder, names, repeats, resolver, may_wrap) for folder, names in folders.items()
    }


def layout_of(
    folder: str, names: list[str], repeats: Counter[str], resolver: Resolver, may_wrap: bool
) -> Layout:
    def is_known(name: str) -> bool:
        return resolver.by_file_name(name).how != How.UNKNOWN

    def looks_like_gloss(name: str) -> bool:
        return name.isupper() and len(name) > 2 and not folder.isupper()

    def is_take(name: str) -> bool:
        if TAKE.fullmatch(fold(name)) or holds_word(name, folder):
            return True
        # A name in several folders is a signer's, unless the folders are the signers'.
        return repeats[fold(name)] > 1 and not (is_known(name) or looks_like_gloss(name))

    others = [name for name in names if not is_take(name)]
    is_collection = fold(folder) in COLLECTIONS
    if 2 * len(others) < len(names):
        return Layout.UNSURE if is_collection and not is_known(folder) else Layout.FOLDER
    name_signs = 2 * sum(map(is_known, others)) > len(others)
    look_like_glosses = all(map(looks_like_gloss, others))
    if is_known(folder):
        return Layout.UNSURE if name_signs or look_like_glosses or is_collection else Layout.FOLDER
    if is_collection or (may_wrap and (name_signs or look_like_glosses or len(names) > MANY_FILES)):
        return Layout.FILES
    return Layout.UNSURE if may_wrap or name_signs or look_like_glosses else Layout.FOLDER


def holds_word(name: str, word: str) -> bool:
    """`EAT` is in `eat_2` and `eat1`, and not in `MEAT`."""
    letter = r"[^\W\d_]"
    return bool(re.search(rf"(?<!{letter}){re.escape(fold(word))}(?!{letter})", fold(name)))
