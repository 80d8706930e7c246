"""Zips, within limits."""

import shutil
import zipfile
import zlib
from pathlib import Path, PurePath, PurePosixPath

from django.utils.translation import gettext as _

from .encodings import Decoder
from .files import MAX_TEXT, MB, FileError, is_litter

MAX_UNZIPPED = 20_000 * MB
MAX_EXPANSION = 100  # times a zip's own size; videos hardly shrink, and tables by ten
MAX_ZIPPED_FILES = 100_000
UTF_8_NAME = 0x800


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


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
            method = zipfile.compressor_names.get(member.compress_type, "?")  # type: ignore[attr-defined]
            raise not_unpacked(PurePath(member.filename), method)
    return archive


def not_unpacked(name: PurePath, cause: object) -> FileError:
    return FileError(_("%(name)s cannot be unpacked: %(cause)s") % {"name": name, "cause": cause})


def unzip(path: Path, folder: Path, decoder: Decoder) -> None:
    folder.mkdir(exist_ok=True)
    with open_zip(path) as archive:
        for member in archive.infolist():
            name = member_name(member, decoder)
            if name.is_absolute() or ".." in name.parts:
                raise FileError(_("It holds a path that leads out of it: %s") % name)
            if not name.parts or member.is_dir() or is_litter(name):
                continue
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / name).open("xb") as file:
                    shutil.copyfileobj(packed, file)
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
                raise not_unpacked(name, getattr(error, "strerror", error)) from None


def member_name(member: zipfile.ZipInfo, decoder: Decoder) -> PurePosixPath:
    name = member.filename
    # Python reads a name that does not say its encoding as code page 437.
    if not member.flag_bits & UTF_8_NAME and not name.isascii() and name == member.orig_filename:
        try:
            name = name.encode("cp437").decode()  # macOS and Linux write UTF-8 without saying so
        except UnicodeError:
            name = decoder.zipped_name(name.encode("cp437"))
    return PurePosixPath(name.replace("\\", "/"))
