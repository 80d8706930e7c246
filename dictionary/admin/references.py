from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from ..editing.actions import note_edit
from ..models import Reference
from ..models.references import ReferenceQuerySet
from ..text import fold
from ..videos.storage import delete_with_videos
from .rights import DictionaryFilter, EditorAdmin, NotAdded, editor_of, offer_signs_of


class Playable:
    @admin.display(description=_("reference"))
    def player(self, reference: Reference) -> str:
        return render_to_string("admin/dictionary/reference/player.html", {"reference": reference})

    @admin.display(description=_("hands found"), ordering="tracking")
    def tracked(self, reference: Reference) -> str:
        if reference.tracking is None:
            return str(_("computed") if reference.computed else _("not tracked yet"))
        return f"{reference.tracking:.0%}"


class TrackingFilter(admin.SimpleListFilter):
    title = _("tracking")
    parameter_name = "tracking"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("poor", _("Poor")), ("none", _("Not tracked yet"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet[Reference]:
        references: ReferenceQuerySet = queryset
        return {"poor": references.poorly_tracked(), "none": references.untracked()}.get(
            self.value() or "", references
        )


@admin.register(Reference)
class ReferenceAdmin(Playable, NotAdded, EditorAdmin[Reference]):
    list_display = ["sign", "player", "tracked", "signer", "source", "licence", "published", "removed"]
    list_filter = [DictionaryFilter, TrackingFilter, "published", "removed"]
    actions = ["publish", "unpublish"]
    list_per_page = 20
    search_fields = ["signer"]
    search_help_text = _("Part of a gloss, or a signer.")
    fields = ["sign", "player", "tracked", "signer", "source", "licence", "published", "removed"]
    readonly_fields = ["player", "tracked"]
    autocomplete_fields = ["sign"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Reference]:
        return super().get_queryset(request).filter(sign__deleted=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Reference], search_term: str
    ) -> tuple[QuerySet[Reference], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(sign__folded__contains=fold(term)) | queryset.filter(signer=term)
        return queryset, False

    def get_form(
        self, request: HttpRequest, obj: Reference | None = None, change: bool = False, **options: Any
    ) -> Any:
        def clean_sign(form: Any) -> Any:
            sign = form.cleaned_data["sign"]
            if sign.references.filter(key=form.instance.key).exclude(pk=form.instance.pk).exists():
                form.add_error("sign", _("That sign already has this reference."))
            return sign

        form = super().get_form(request, obj, change, **options)
        form.clean_sign = clean_sign
        if obj:
            offer_signs_of(form.base_fields["sign"], obj.sign.dictionary)
        return form

    def save_model(self, request: HttpRequest, obj: Reference, form: Any, change: bool) -> None:
        obj.save()
        for sign in {obj.sign_id, form.initial["sign"]}:
            note_edit(sign, editor_of(request), _("Changed a reference: %s") % ", ".join(form.changed_data))

    @admin.action(description=_("Publish"))
    def publish(self, request: HttpRequest, references: QuerySet[Reference]) -> None:
        self.say_count(request, _("Published"), references.update(published=True))

    @admin.action(description=_("Make drafts"))
    def unpublish(self, request: HttpRequest, references: QuerySet[Reference]) -> None:
        self.say_count(request, _("Made drafts"), references.update(published=False))

    def describe_deletion(self, row: Reference) -> str:
        return _("A reference of %s, with its video, for good") % row.sign

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Reference]) -> None:
        signs = set(queryset.values_list("sign", flat=True))
        delete_with_videos(queryset)
        for sign in signs:
            note_edit(sign, editor_of(request), str(_("Deleted a reference")))
