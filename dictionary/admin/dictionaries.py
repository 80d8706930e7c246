from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ..models import Dictionary, Reference, Sense, Sign, Site, Translation


@admin.register(Dictionary)
class DictionaryAdmin(admin.ModelAdmin[Dictionary]):
    list_display = ["name", "slug", "written_languages", "sign_count", "published"]
    prepopulated_fields = {"slug": ["name"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dictionary]:
        return super().get_queryset(request).annotate(sign_count=Count("signs")).order_by("pk")

    @admin.display(description=_("signs"), ordering="sign_count")
    def sign_count(self, dictionary: Any) -> int:
        return int(dictionary.sign_count)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Counts alone: Django would load and list every row of the dictionary."""
        counts = {
            str(model._meta.verbose_name_plural): model.objects.filter(
                **{f"{model.dictionary_path}__in": objs}
            ).count()
            for model in (Sign, Sense, Translation, Reference)
        }
        needed = set() if request.user.has_perm("dictionary.delete_sign") else {str(_("sign"))}
        return [str(dictionary) for dictionary in objs], counts, needed, []


@admin.register(Site)
class SiteAdmin(admin.ModelAdmin[Site]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        site, _created = Site.objects.get_or_create(pk=1)
        return redirect("admin:dictionary_site_change", site.pk)
