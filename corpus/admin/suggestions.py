from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dictionary.admin.rights import DictionaryFilter, EditorAdmin, NotAdded, editor_of

from ..models import Suggestion
from ..suggestions import approve


class StrengthFilter(admin.SimpleListFilter):
    title = _("strength")
    parameter_name = "least"
    levels = ("0.4", "0.6", "0.8")

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(level, f"≥ {level}") for level in self.levels]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Suggestion]) -> QuerySet[Suggestion]:
        return (
            queryset.filter(strength__gte=float(self.value() or 0))
            if self.value() in self.levels
            else queryset
        )


@admin.register(Suggestion)
class SuggestionAdmin(NotAdded, EditorAdmin[Suggestion]):
    list_display = ["sign", "word", "language", "together", "strength"]
    list_display_links = ["word"]
    list_filter = [DictionaryFilter, StrengthFilter]
    search_fields = ["sign__gloss", "word"]
    readonly_fields = ["sign", "language", "together", "strength"]
    exclude = ["settled"]
    actions = ["approve", "reject"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Suggestion]:
        return super().get_queryset(request).filter(settled=False, sign__deleted=None)

    @admin.action(description=_("Approve as translations"))
    def approve(self, request: HttpRequest, suggestions: QuerySet[Suggestion]) -> None:
        self.message_user(request, _("Translations added: %d") % approve(suggestions, editor_of(request)))

    @admin.action(description=_("Reject"))
    def reject(self, request: HttpRequest, suggestions: QuerySet[Suggestion]) -> None:
        self.say_count(request, _("Rejected"), suggestions.update(settled=True))
