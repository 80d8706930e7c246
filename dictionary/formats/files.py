"""Opening a file that someone gave us, within limits."""

import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath, PurePosixPath
from xml.etree.ElementTree import Element, ParseError

import charset_normalizer
from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

MB = 1_000_000
MAX_TEXT = 50 * MB
MAX_UNZIPPED = 20_000 * MB
MAX_EXPANSION = 100  # times a zip's own size; videos hardly shrink, and tables by ten
MAX_ZIPPED_FILES = 100_000
LITTER = {"thumbs.db", "desktop.ini", "__macosx"}
UTF_8_NAME = 0x800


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


def read_text(path: Path) -> str:
    text = charset_normalizer.from_bytes(read_bytes(path), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise FileError(_("Its text cannot be read. Save it as UTF-8."))
    return str(text)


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


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.rglob("*") if path.is_file() and not is_litter(path.relative_to(folder))
    )


def open_zip(path: Path, limit: int = MAX_UNZIPPED) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise FileError(_("It is damaged, or is not the kind of file that its name says.")) from None
    # A member is never read past the size that it declares.
    size = sum(member.file_size for member in archive.infolist())
    if len(archive.infolist()) > MAX_ZIPPED_FILES or size > min(
        limit, MAX_TEXT + MAX_EXPANSION * path.stat().st_size
    ):
        archive.close()
        raise FileError(_("It unpacks to too many files, or to far more than its own size."))
    for member in archive.infolist():
        # Python expands the other methods whole, whatever size a member declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            archive.close()
            raise not_unpacked(member_name(member), zipfile.compressor_names.get(member.compress_type, "?"))  # type: ignore[attr-defined]
    return archive


def not_unpacked(name: PurePath, cause: object) -> FileError:
    return FileError(_("%(name)s cannot be unpacked: %(cause)s") % {"name": name, "cause": cause})


def unzip(path: Path, folder: Path, skip: Callable[[PurePath], bool] | None = None) -> None:
    folder.mkdir(exist_ok=True)
    with open_zip(path) as archive:
        for member in archive.infolist():
            name = member_name(member)
            if name.is_absolute() or ".." in name.parts:
                raise FileError(_("It holds a path that leads out of it: %s") % name)
            if not name.parts or member.is_dir() or is_litter(name) or (skip and skip(name)):
                continue
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / name).open("xb") as file:
                    shutil.copyfileobj(packed, file)
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
                raise not_unpacked(name, getattr(error, "strerror", error)) from None


def member_name(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & UTF_8_NAME:
        # macOS and Linux write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))
