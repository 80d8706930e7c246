from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ..models import Dictionary, Reference, Sense, Sign, Site, Translation, Video
from .rights import EditorAdmin, editor_of
from .stale import StaleSafeAdmin


@admin.register(Dictionary)
class DictionaryAdmin(EditorAdmin[Dictionary]):
    list_display = ["name", "slug", "written_languages", "sign_count", "published", "workbench"]
    filter_horizontal = ["editors"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("dictionary.add_dictionary")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("dictionary.delete_dictionary")

    def view_on_site(self, obj: Dictionary) -> str | None:
        return obj.get_absolute_url() if obj.published else None

    def get_prepopulated_fields(self, request: HttpRequest, obj: Dictionary | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def get_exclude(self, request: HttpRequest, obj: Dictionary | None = None) -> list[str]:
        return [] if editor_of(request).is_superuser else ["editors"]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not editor_of(request).is_superuser:
            form.instance.editors.add(request.user)
        if "editors" in form.changed_data:
            form.instance.editors.exclude(pk__in=[each.pk for each in form.initial["editors"]]).update(
                is_staff=True
            )

    def response_add(
        self, request: HttpRequest, obj: Dictionary, post_url_continue: str | None = None
    ) -> HttpResponse:
        if "_save" in request.POST and "_popup" not in request.POST:
            self.message_user(request, _("%s is created.") % obj)
            return redirect("workbench:home", obj.slug)
        return super().response_add(request, obj, post_url_continue)

    @admin.display(description=_("signs"))
    def sign_count(self, dictionary: Dictionary) -> int:
        return dictionary.signs.count()

    @admin.display(description=_("workbench"))
    def workbench(self, dictionary: Dictionary) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("workbench:home", args=[dictionary.slug]), _("Import and export")
        )

    def count_deleted(self, rows: Any) -> dict[str, int]:
        counts = {}
        for model in (Sign, Sense, Translation, Reference, Video):
            inside = model.objects.filter(**{f"{model.dictionary_path}__in": rows})
            counts[str(model._meta.verbose_name_plural)] = inside.count()
        return counts


@admin.register(Site)
class SiteAdmin(StaleSafeAdmin[Site]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        site, _created = Site.objects.get_or_create(pk=1)
        return redirect("admin:dictionary_site_change", site.pk)
