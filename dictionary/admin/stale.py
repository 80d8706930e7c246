"""No admin page saves over a change that it did not show."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets, unquote
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst

from ..editing.stale import SEEN, conflict_message, read_state, write_state
from ..models import Dictionary
from .form_state import Page, typed_text

Row = TypeVar("Row", bound=Model)
CONFLICT = "signary.conflict"


class ConflictingForm(forms.ModelForm[Any]):
    conflict = ""

    def clean(self) -> dict[str, Any] | None:
        self.add_error(None, self.conflict)
        return super().clean()


def lock(row: Model) -> None:
    """Its dictionary, as every writer does. A row that has none is locked by itself."""
    rows = type(row)._base_manager.filter(pk=row.pk)
    if path := getattr(row, "dictionary_path", ""):
        Dictionary.objects.get(pk__in=rows.values(path)).lock()
    else:
        rows.select_for_update(no_key=True).first()


class StaleSafeAdmin(admin.ModelAdmin[Row]):
    class Media:
        css = {"all": ["css/admin.css"]}

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if request.method != "POST" or object_id is None:
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            if row := self.get_object(request, unquote(object_id)):
                lock(row)
                row = self.get_object(request, unquote(object_id))
            if row is None and SEEN in request.POST:
                return self.deleted_meanwhile(request)
            if row and self.has_change_permission(request, row):
                self.check_seen(request, row)
            return super().changeform_view(request, object_id, form_url, extra_context)

    def check_seen(self, request: HttpRequest, row: Row) -> None:
        """If the page is out of date it comes back unsaved, with both editors' changes in it."""
        fields = flatten_fieldsets(self.get_fieldsets(request, row))
        formsets = [
            formset(instance=row, queryset=inline.get_queryset(request))
            for formset, inline in self.get_formsets_with_inlines(request, row)
        ]
        page = Page(self.get_form(request, row, change=True, fields=fields)(instance=row), formsets)
        seen = read_state(request.POST.get(SEEN, ""))
        now = page.state()
        if seen != now:
            data, lost = page.with_changes(request.POST, seen)
            data[SEEN] = write_state(now)
            request.POST = data  # type: ignore[assignment]
            request.META[CONFLICT] = conflict_message(page.differences(seen), lost=lost, combined=True)

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        if conflict := request.META.get(CONFLICT):
            return type(form.__name__, (ConflictingForm, form), {"conflict": conflict, "Meta": form.Meta})  # type: ignore[attr-defined]
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> Any:
        form = context["adminform"].form
        if not form.is_bound:
            formsets = [each.formset for each in context["inline_admin_formsets"]]
            form.initial[SEEN] = write_state(Page(form, formsets).state())
        form.fields[SEEN] = forms.CharField(widget=forms.HiddenInput, required=False)
        return super().render_change_form(request, context, *args, **options)

    def deleted_meanwhile(self, request: HttpRequest) -> HttpResponse:
        context = self.admin_site.each_context(request) | {
            "title": capfirst(self.opts.verbose_name),
            "changes": typed_text(request.POST, read_state(request.POST[SEEN])),
            "posted": [each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken"],
        }
        return render(request, "admin/deleted_meanwhile.html", context, status=409)
