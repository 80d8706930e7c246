from typing import Any

from django.contrib import admin, messages
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..editing.actions import EditError
from ..editing.merging import restore
from ..models import DeletedSign, Edit
from ..videos.storage import delete_with_videos
from .rights import DictionaryFilter, EditorAdmin, NotAdded, editor_of, own


@admin.register(DeletedSign)
class DeletedSignAdmin(NotAdded, EditorAdmin[DeletedSign]):
    list_display = ["gloss", "dictionary", "deleted", "deleted_by", "merged_into"]
    list_display_links = None
    list_select_related = ["dictionary", "merged_into"]
    list_filter = [DictionaryFilter]
    search_fields = ["gloss", "folded"]
    ordering = ["-deleted"]
    actions = ["restore"]
    fields = ["gloss"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[DeletedSign]:
        last = Edit.objects.filter(sign=OuterRef("pk")).values("editor__username")[:1]
        return own(DeletedSign.with_deleted.exclude(deleted=None), request).annotate(editor=Subquery(last))  # type: ignore[return-value]

    @admin.display(description=_("by"))
    def deleted_by(self, sign: Any) -> str:
        return str(sign.editor or "")

    @admin.action(description=_("Restore"))
    def restore(self, request: HttpRequest, signs: QuerySet[DeletedSign]) -> None:
        restored = 0
        # The latest first, so that merges come apart in the order that they need.
        for sign in signs.order_by("-deleted"):
            try:
                if kept := restore(sign, editor_of(request)):
                    note = _("These have changed again since, and stay as they are: %s") % kept
                    self.message_user(request, f"{sign}. {note}", messages.WARNING)
                restored += 1
            except EditError as error:
                self.message_user(request, str(error), messages.ERROR)
        if restored:
            self.say_count(request, _("Restored"), restored)

    def describe_deletion(self, row: DeletedSign) -> str:
        return _("%s, with its videos and its history, for good") % row

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[DeletedSign]) -> None:
        delete_with_videos(queryset, "references__video")
