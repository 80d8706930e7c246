from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ..models import Duplicate
from .rights import DictionaryFilter, EditorAdmin, NotAdded


@admin.register(Duplicate)
class DuplicateAdmin(NotAdded, EditorAdmin[Duplicate]):
    list_display = ["sign", "other", "likeness", "compare"]
    list_display_links = None
    list_filter = [DictionaryFilter]
    list_select_related = ["sign__dictionary", "other"]
    actions = None

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Duplicate]:
        return super().get_queryset(request).unsettled()  # type: ignore[attr-defined]

    @admin.display(description=_("what to do"))
    def compare(self, pair: Duplicate) -> str:
        url = reverse("workbench:merge", args=[pair.sign.dictionary.slug, pair.sign_id, pair.other_id])
        return format_html('<a href="{}">{}</a>', url, _("Compare, then merge or relate"))
