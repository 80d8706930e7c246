"""From bytes to text: Unicode, or the code page in which Windows saves the dictionary's languages."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import charset_normalizer
from charset_normalizer.constant import IANA_SUPPORTED
from charset_normalizer.utils import iana_name
from django.utils.translation import gettext as _

from .files import FileError, read_bytes

UNICODE = ["utf_8", "utf_16"]
WESTERN = ("cp1252", "cp850")
# Windows has one code page for text and another for the names in a zip.
LANGUAGES = {
    ("cp1250", "cp852"): "bs cs hr hu pl ro sk sl sq",
    ("cp1251", "cp866"): "be bg kk ky mk mn ru sr tt uk",
    ("cp1253", "cp737"): "el",
    ("cp1254", "cp857"): "az tr",
    ("cp1255", "cp862"): "he yi",
    ("cp1256", "cp720"): "ar fa ur",
    ("cp1257", "cp775"): "et lt lv",
    ("cp1258", "cp1258"): "vi",
    ("cp874", "cp874"): "th",
    ("cp932", "cp932"): "ja",
    ("gbk", "gbk"): "zh",
    ("cp949", "cp949"): "ko",
    ("cp950", "cp950"): "zh-hant zh-hk zh-tw",
}
CODE_PAGES = {language: pages for pages, languages in LANGUAGES.items() for language in languages.split()}
OFFERED = sorted(
    {"utf_8", "utf_16_le", "mac_roman", *(page for pages in (WESTERN, *LANGUAGES) for page in pages)}
)
MAX_CHAOS = 0.9  # Cyrillic or Chinese, read as a Western code page, scores above this


def encoding_named(name: str) -> str:
    """Python's own name for it, or "" if there is none."""
    try:
        encoding = iana_name(name.strip())
    except ValueError:
        return ""
    return encoding if encoding in IANA_SUPPORTED else ""


def shown_encoding(encoding: str) -> str:
    return encoding.upper().replace("_", "-").replace("CP125", "Windows-125")


@dataclass
class Decoder:
    languages: list[str] = field(default_factory=list)
    chosen: str = ""  # for what is not Unicode, instead of the languages' code page
    used: dict[str, list[str]] = field(default_factory=dict)  # by encoding, the names of the files

    def code_pages(self) -> list[tuple[str, str]]:
        """Every code page has English, so English has no say."""
        codes = [code for code in self.languages if code.partition("-")[0] != "en"]
        return [CODE_PAGES.get(code) or CODE_PAGES.get(code.partition("-")[0], WESTERN) for code in codes]

    def read(self, path: Path) -> str:
        [(code_page, _for_names), *_others] = self.code_pages() or [WESTERN]
        encodings = [self.chosen] if self.chosen.startswith("utf") else [*UNICODE, self.chosen or code_page]
        matches = charset_normalizer.from_bytes(
            read_bytes(path), cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
        )
        # Left to itself, the library takes unusual UTF-8 for a code page.
        text = next(
            (match for name in encodings for match in matches if name in match.could_be_from_charset), None
        )
        is_guess = text and text.encoding == code_page and not (self.chosen or self.code_pages())
        if text is None or (is_guess and text.chaos > MAX_CHAOS):
            raise FileError(_("Its text cannot be read. Save it as UTF-8, or choose its encoding."))
        self.used.setdefault(shown_encoding(text.encoding), []).append(path.name)
        return str(text)

    def zipped_name(self, name: bytes) -> str:
        encoding = self.chosen or next((for_names for _for_text, for_names in self.code_pages()), "ascii")
        try:
            text = name.decode(encoding)
        except UnicodeError:
            raise FileError(
                _("The names in it are not UTF-8. Choose their encoding, such as CP850 or CP866.")
            ) from None
        self.used.setdefault(shown_encoding(encoding), []).append(text)
        return text
