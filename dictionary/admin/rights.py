"""An editor may do anything in their own dictionaries, and sees nothing of the others."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.widgets import AutocompleteSelect
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ..models import Dictionary, Sign
from ..text import id_in
from .stale import StaleSafeAdmin

Row = TypeVar("Row", bound=Model)
MAX_LISTED = 100


def own_dictionaries(request: HttpRequest) -> list[Dictionary]:
    """Asked for dozens of times on each page."""
    if "signary.dictionaries" not in request.META:
        request.META["signary.dictionaries"] = list(Dictionary.objects.edited_by(request.user))
    return list(request.META["signary.dictionaries"])


def editor_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def own(rows: QuerySet[Row], request: HttpRequest) -> QuerySet[Row]:
    if editor_of(request).is_superuser:
        return rows
    path = getattr(rows.model, "dictionary_path", "pk")
    return rows.filter(**{f"{path}__in": [each.pk for each in own_dictionaries(request)]})


class ForEditors:
    """Rights come from being a dictionary's editor, so nobody has permissions to tick."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(own_dictionaries(request)) or getattr(request.user, "is_superuser", False)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return own(super().get_queryset(request), request)  # type: ignore[misc]

    def get_field_queryset(self, db: str | None, db_field: Any, request: HttpRequest) -> QuerySet[Any]:
        rows = db_field.related_model._default_manager.all()
        return rows if rows.model is User else own(rows, request)


class NotAdded:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class EditorAdmin(ForEditors, StaleSafeAdmin[Row]):
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site: Any = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django hands these to the database unchecked.
        if not all(map(id_in, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("A selected row is not an id.")
        return super().changelist_view(request, extra_context)

    def say_count(self, request: HttpRequest, what: object, count: int) -> None:
        self.message_user(request, f"{what}: {count}")

    def describe_deletion(self, row: Row) -> str:
        """What the confirmation page says will happen to it."""
        return str(row)

    def count_deleted(self, rows: Any) -> dict[str, int]:
        """How many of each kind of thing go with them."""
        return {}

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django would load and list every related row, and ask for a permission to delete each kind."""
        lines = [self.describe_deletion(row) for row in objs[:MAX_LISTED]]
        if len(objs) > MAX_LISTED:
            lines.append(_("And %(more)s more.") % {"more": len(objs) - MAX_LISTED})
        return lines, self.count_deleted(objs), set(), []

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        self.delete_queryset(request, self.get_queryset(request).filter(pk=obj.pk))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # No filter makes such a list, and SQLite fails on a huge number in one.
        return not lookup.endswith(("__in", "__range")) and super().lookup_allowed(lookup, value, request)  # type: ignore[arg-type]


class DictionaryFilter(admin.SimpleListFilter):
    title = _("dictionary")
    parameter_name = "dictionary"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each.slug, each.name) for each in own_dictionaries(request)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return queryset
        chosen = [each.pk for each in own_dictionaries(request) if each.slug == self.value()]
        return queryset.filter(**{f"{queryset.model.dictionary_path}__in": chosen})


class SignChoice(AutocompleteSelect):
    """Offers the signs of one dictionary."""

    dictionary = ""

    def get_url(self) -> str:
        return f"{super().get_url()}?dictionary={self.dictionary}"


def offer_signs_of(field: Any, dictionary: Dictionary, current: int | None = None) -> None:
    """The `current` sign is offered even while it is deleted, or saving would unlink it."""
    field.queryset = dictionary.rows(Sign.with_deleted.filter(Q(deleted=None) | Q(pk=current)))
    field.widget = SignChoice(field.widget.widget.field, admin.site)
    field.widget.dictionary = dictionary.slug
    field.widget.choices = field.choices
    field.widget.is_required = field.required
