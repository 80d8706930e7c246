"""Opening a file that someone gave us, within limits, and writing one for them."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

MB = 1_000_000
MAX_TEXT = 50 * MB
LITTER = {"thumbs.db", "desktop.ini", "__macosx"}


class FileError(ValueError):
    """A file that cannot be used, with the cause in words for the person who gave it."""


def read_bytes(path: Path, limit: int = MAX_TEXT) -> bytes:
    check_size(path, limit)
    return path.read_bytes()


def check_size(path: Path, limit: int) -> None:
    if not path.is_file():
        raise FileError(_("There is no such file."))
    if path.stat().st_size > limit:
        raise FileError(_("It is larger than %d MB.") % (limit // MB))


def read_xml(path: Path) -> Element:
    try:
        return ElementTree.fromstring(read_bytes(path))
    except DefusedXmlException:
        raise FileError(_("It defines XML entities, which are not allowed.")) from None
    except FileError:
        raise
    except (ParseError, LookupError, ValueError) as error:
        raise FileError(_("It is not well-formed XML: %s.") % error) from None


def is_litter(path: PurePath) -> bool:
    return any(part.startswith(".") or part.lower() in LITTER for part in path.parts)


def is_readme(path: PurePath) -> bool:
    return path.name.lower().startswith(("readme", "read me", "read_me", "licence", "license"))


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.rglob("*") if path.is_file() and not is_litter(path.relative_to(folder))
    )


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """The file takes its place only when it is whole, so that a failure leaves the earlier one."""
    if path.exists() and not path.is_file():  # such as /dev/stdout
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode & path.stat().st_mode if path.exists() else mode)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
