from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..models import Column, Region, Topic
from .rights import DictionaryFilter, EditorAdmin, NotAdded
from .sign_fields import InOneDictionary


@admin.register(Region, Topic)
class LabelAdmin(EditorAdmin[Any]):
    form = InOneDictionary
    list_display = ["name", "dictionary"]
    list_filter = [DictionaryFilter]
    search_fields = ["name"]

    def describe_deletion(self, row: Region | Topic) -> str:
        return f"{row} ({_('signs')}: {row.signs.count()})"


@admin.register(Column)
class ColumnAdmin(NotAdded, EditorAdmin[Column]):
    list_display = ["name", "dictionary", "public"]
    list_filter = [DictionaryFilter, "public"]
    readonly_fields = ["name", "dictionary"]
    search_fields = ["name"]
    actions = ["make_public", "make_private"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description=_("Show to visitors"))
    def make_public(self, request: HttpRequest, columns: QuerySet[Column]) -> None:
        self.say_count(request, _("Shown to visitors"), columns.update(public=True))

    @admin.action(description=_("Show to editors only"))
    def make_private(self, request: HttpRequest, columns: QuerySet[Column]) -> None:
        self.say_count(request, _("Shown to editors only"), columns.update(public=False))
