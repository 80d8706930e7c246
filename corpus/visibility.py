"""Which stretches of a recording's video visitors get."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import F

from dictionary.formats.files import FileError
from dictionary.models import Dictionary, Reference, Video
from dictionary.videos.excerpts import excerpt_of
from dictionary.videos.frames import Span

from .models import CutReference, Recording, Sentence

LONG_EXAMPLE = 15_000  # milliseconds


class Footage:
    """Some recordings' videos. A hidden sentence hides its stretch from every recording of that video."""

    def __init__(self, recordings: Iterable[Recording]) -> None:
        videos = {each.video_id for each in recordings if each.video_id}
        self.lengths = dict(Video.objects.filter(pk__in=videos).values_list("pk", "milliseconds"))
        self.hidden: dict[int | None, list[Span]] = defaultdict(list)
        sentences = Sentence.objects.filter(recording__video__in=videos, hidden=True)
        for video, start, end, offset in sentences.values_list(
            "recording__video", "start", "end", "recording__offset"
        ):
            self.hidden[video].append((start + offset, end + offset))

    def stretch(self, recording: Recording, span: Span) -> Span | None:
        """The longest part of the span that is filmed and not hidden, on the video's clock."""
        start, end = recording.on_video_clock(span)
        end = min(end, self.lengths.get(recording.video_id or 0, 0))
        pieces = []
        for hidden_start, hidden_end in sorted(self.hidden[recording.video_id]):
            pieces.append((start, min(hidden_start, end)))
            start = max(start, hidden_end)
        start, end = max([*pieces, (start, end)], key=lambda piece: piece[1] - piece[0])
        return (start, end) if start < end else None

    def hides_any(self, recording: Recording, span: Span) -> bool:
        start, end = recording.on_video_clock(span)
        return any(first < end and start < last for first, last in self.hidden[recording.video_id])


def withhold_references(dictionary: Dictionary) -> None:
    """Call it when a recording or a sentence has been hidden or shown: what was cut from it follows."""
    cuts = list(CutReference.objects.filter(recording__dictionary=dictionary).select_related("recording"))
    footage = Footage(cut.recording for cut in cuts)
    withheld = {
        cut.pk
        for cut in cuts
        if not cut.recording.published or footage.hides_any(cut.recording, (cut.start, cut.end))
    }
    for ids, state in ((withheld, True), ({cut.pk for cut in cuts} - withheld, False)):
        if (wrong := Reference.objects.filter(pk__in=ids).exclude(withheld=state)).exists():
            wrong.update(withheld=state)


def cut_long_examples(recordings: list[Recording]) -> None:
    """Ahead of time, since a visitor would wait for these."""
    footage = Footage(recordings)
    for recording in recordings:
        long = recording.sentences.filter(hidden=False, start__lt=F("end") - LONG_EXAMPLE)
        for span in long.values_list("start", "end"):
            if recording.video and (stretch := footage.stretch(recording, span)):
                with suppress(FileError):
                    excerpt_of(recording.video, stretch, "video.mp4")
