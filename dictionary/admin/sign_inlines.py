"""A sign's references and relations, on its page."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..models import Reference, Relation, Sign
from .references import Playable
from .rights import ForEditors, NotAdded, offer_signs_of

MAX_REFERENCES = 12


class FirstReferences(forms.BaseInlineFormSet[Reference, Sign, Any]):
    """A corpus gives some signs thousands. The list of references has the rest."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.is_bound:
            self.queryset = self.queryset.order_by(F("video").asc(nulls_last=True), "pk")[:MAX_REFERENCES]  # type: ignore[union-attr]


class ReferenceInline(Playable, NotAdded, ForEditors, admin.TabularInline[Reference, Sign]):
    model = Reference
    formset = FirstReferences
    fields = ["player", "tracked", "signer", "source", "licence", "published", "removed"]
    readonly_fields = ["player", "tracked"]
    can_delete = False


class RelationForm(forms.ModelForm[Relation]):
    def clean(self) -> dict[str, Any]:
        sign = self.cleaned_data.get("sign")
        other = self.cleaned_data.get("other")
        if sign and other and (sign == other or sign.dictionary_id != other.dictionary_id):
            self.add_error("other", _("Choose another sign of the same dictionary."))
        return super().clean() or {}


class RelationInline(ForEditors, admin.TabularInline[Relation, Sign]):
    model = Relation
    form = RelationForm
    fk_name = "sign"
    autocomplete_fields = ["other"]
    extra = 0

    def get_queryset(self, request: HttpRequest) -> QuerySet[Relation]:
        return super().get_queryset(request).filter(other__deleted=None).select_related("sign", "other")

    def get_formset(self, request: HttpRequest, obj: Sign | None = None, **options: Any) -> Any:
        formset = super().get_formset(request, obj, **options)
        if obj:
            offer_signs_of(formset.form.base_fields["other"], obj.dictionary)
        return formset


class IncomingRelationInline(NotAdded, ForEditors, admin.TabularInline[Relation, Sign]):
    """Relations that were made on the other sign's page."""

    model = Relation
    fk_name = "other"
    fields = ["sign", "kind"]
    readonly_fields = ["sign"]
    verbose_name_plural = _("relations from other signs")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Relation]:
        return super().get_queryset(request).filter(sign__deleted=None).select_related("sign", "other")
