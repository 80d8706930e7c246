from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from dictionary.admin.rights import DictionaryFilter, EditorAdmin, NotAdded
from dictionary.models import Video
from dictionary.videos.storage import delete_with_videos

from ..curation import publish_recordings
from ..models import TO_THE_END, Recording
from ..visibility import withhold_references


def player_of(recording: Recording, start: int = 0, end: int = TO_THE_END) -> str:
    times = [str(max(time + recording.offset, 0) / 1000) for time in (start, end) if time != TO_THE_END]
    context = {
        "recording": recording,
        "url": recording.media_url("video.mp4"),
        "times": ",".join(times),
        "original": recording.media_url("original"),
    }
    return render_to_string("admin/corpus/player.html", context)


@admin.register(Recording)
class RecordingAdmin(NotAdded, EditorAdmin[Recording]):
    list_display = ["name", "signer", "dictionary", "video_name", "has_video", "published"]
    list_filter = [DictionaryFilter, "published", ("video", admin.EmptyFieldListFilter)]
    search_fields = ["name", "signer", "video_name"]
    fields = [
        "name",
        "player",
        "signer",
        "video_name",
        "offset",
        "source",
        "licence",
        "published",
        "whole_video",
    ]
    readonly_fields = ["name", "player"]
    actions = ["publish", "unpublish"]

    @admin.display(description=_("video"), boolean=True)
    def has_video(self, recording: Recording) -> bool:
        return recording.video_id is not None

    @admin.display(description=_("video"))
    def player(self, recording: Recording) -> str:
        return player_of(recording)

    @admin.action(description=_("Publish"))
    def publish(self, request: HttpRequest, recordings: QuerySet[Recording]) -> None:
        self.say_count(request, _("Published"), publish_recordings(recordings, published=True))

    @admin.action(description=_("Make drafts"))
    def unpublish(self, request: HttpRequest, recordings: QuerySet[Recording]) -> None:
        self.say_count(request, _("Made drafts"), publish_recordings(recordings, published=False))

    def save_model(self, request: HttpRequest, obj: Recording, form: Any, change: bool) -> None:
        obj.save()
        withhold_references(obj.dictionary)

    def describe_deletion(self, row: Recording) -> str:
        return _("%s, with its video and its examples, for good") % row

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Recording]) -> None:
        replaced = list(queryset.values_list("changes__replaced_video", flat=True))
        delete_with_videos(queryset)
        Video.objects.filter(pk__in=replaced).unused().delete()
