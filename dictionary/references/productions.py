"""From a file to all that is stored of it. This is the slow part, and it needs no database."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from django.utils.translation import gettext as _

from recognition.cleaning import clean
from recognition.clip import Clip, ClipError
from recognition.figures.body import figure_of
from recognition.landmarks import Floats
from recognition.storage import clip_to_bytes, motion_to_bytes
from recognition.tracking.holistic import track_video
from recognition.trimming import trace, tracked_share

from ..formats.files import FileError
from ..videos.frames import Span
from ..videos.transcoding import SIGN_SECONDS, Converted, convert


@dataclass(frozen=True)
class Source:
    """Where one production of a sign lies. It has landmarks, a video, or both."""

    name: str  # for messages
    gloss: str
    credit: dict[str, str] = field(default_factory=dict)
    landmarks: Callable[[], Clip] | None = None
    video: Path | None = None
    span: Span | None = None  # of the video, where that holds more than the sign
    key: str = ""  # a digest of the video or else of the landmarks, or its name in a collection
    published: bool = True


@dataclass(frozen=True)
class Tracked:
    fields: dict[str, object]  # of its reference
    clip: bytes
    trace: Floats


@dataclass(frozen=True)
class Production:
    source: Source
    tracked: Tracked | None = None
    converted: Converted | None = None
    problem: str = ""


def digest_of_clip(clip: Clip) -> str:
    return hashlib.sha256(clip.seconds.tobytes() + clip.points.tobytes()).hexdigest()


def tracked_of(clip: Clip) -> Tracked:
    motion = clean(clip)
    fields = {
        "figure": motion_to_bytes(figure_of(motion)),
        "tracking": tracked_share(clip, motion),
    }
    return Tracked(
        fields,
        clip_to_bytes(clip),
        trace(motion),
    )


def produce(sources: list[Source], scratch: Path) -> list[Production]:
    productions = []
    for source in sources:
        try:
            tracked = tracked_of(source.landmarks()) if source.landmarks else None
            converted = convert(source.video, scratch, SIGN_SECONDS, source.span) if source.video else None
            productions.append(Production(source, tracked, converted))
        except (ClipError, FileError) as error:
            productions.append(Production(source, problem=str(error)))
        except (FileNotFoundError, PermissionError) as error:
            productions.append(Production(source, problem=_("It cannot be read: %s.") % error.strerror))
    return productions


def track_file(video: tuple[int, Path]) -> Tracked:
    return tracked_of(track_video(video[1]))
