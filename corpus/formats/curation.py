"""What editors did to a recording, as an export writes it into the recording's own ELAN file or rows."""

import msgspec
from django.utils.translation import gettext as _

from dictionary.formats.files import FileError

CURATION = "Signary curation"  # the name of the ELAN property, and of the column


class CuratedSentence(msgspec.Struct, omit_defaults=True):
    start: int
    end: int
    hidden: bool = False
    typed: list[str] = []  # the languages in which an editor translated it


class CuratedOccurrence(msgspec.Struct, omit_defaults=True):
    start: int
    end: int
    label: str
    hidden: bool = False
    pinned: bool = False
    sense: int = 0  # counted from 1
    reassigned: str | None = None  # the gloss that an editor gave it; empty for no sign


class Curation(msgspec.Struct, omit_defaults=True):
    name: str
    media: str
    published: bool
    whole_video: bool = False
    sentences: list[CuratedSentence] = []
    occurrences: list[CuratedOccurrence] = []

    def joined(self, other: "Curation") -> "Curation":
        """Each row of a table has its own part."""
        self.published &= other.published
        self.whole_video &= other.whole_video
        self.sentences += other.sentences
        self.occurrences += other.occurrences
        return self


def read_curation(text: str) -> Curation | None:
    try:
        curation = msgspec.json.decode(text, type=Curation) if text else None
    except msgspec.DecodeError:
        curation = None
    if text and (curation is None or "\\u0000" in text):
        raise FileError(_("Its “%s” is damaged, so what was hidden is not known.") % CURATION)
    return curation


def write_curation(curation: Curation) -> str:
    return msgspec.json.encode(curation).decode()
