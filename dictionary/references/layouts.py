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

    def is_take(name: str) -> bool:
        return bool(TAKE.fullmatch(fold(name))) or fold(folder) in fold(name) or repeats[fold(name)] > 1

    others = [name for name in names if not is_take(name)]
    is_collection = fold(folder) in COLLECTIONS
    if 2 * len(others) < len(names) and not (is_collection and may_wrap):
        return Layout.FOLDER
    name_signs = 2 * sum(map(is_known, others)) > len(others)
    look_like_glosses = all(name.isupper() and len(name) > 2 for name in others) and not folder.isupper()
    if is_known(folder):
        return Layout.UNSURE if name_signs or look_like_glosses or is_collection else Layout.FOLDER
    if is_collection or (may_wrap and (name_signs or look_like_glosses or len(names) > MANY_FILES)):
        return Layout.FILES
    return Layout.UNSURE if may_wrap or name_signs or look_like_glosses else Layout.FOLDER
