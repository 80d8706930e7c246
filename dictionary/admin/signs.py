from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..figures import drawing_of
from ..models import Reference, Relation, Sign, Translation
from .senses import SenseInline


class ReferenceInline(admin.TabularInline[Reference, Sign]):
    model = Reference
    fields = ["drawing", "computed", "signer", "source", "licence"]
    readonly_fields = ["drawing", "computed"]

    def has_add_permission(self, request: HttpRequest, obj: Sign | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Reference]:
        return super().get_queryset(request).defer("clip")

    @admin.display(description=_("figure"))
    def drawing(self, reference: Reference) -> str:
        return drawing_of(reference) if reference.figure else str(_("No picture"))


class RelationForm(forms.ModelForm[Relation]):
    def clean(self) -> dict[str, Any]:
        sign, other = self.cleaned_data.get("sign"), self.cleaned_data.get("other")
        if sign and other and (sign == other or sign.dictionary_id != other.dictionary_id):
            self.add_error("other", _("Choose another sign of the same dictionary."))
        return super().clean() or {}


class RelationInline(admin.TabularInline[Relation, Sign]):
    model = Relation
    form = RelationForm
    fk_name = "sign"
    autocomplete_fields = ["other"]
    extra = 0


class IncomingRelationInline(admin.TabularInline[Relation, Sign]):
    """Relations that were made on the other sign's page."""

    model = Relation
    fk_name = "other"
    fields = ["sign", "kind"]
    readonly_fields = ["sign"]
    max_num = 0
    verbose_name_plural = _("relations from other signs")


class SignForm(forms.ModelForm[Sign]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Disabled and not read-only, which would leave the gloss's uniqueness unchecked.
        if self.instance.pk and "dictionary" in self.fields:
            self.fields["dictionary"].disabled = True


@admin.register(Sign)
class SignAdmin(admin.ModelAdmin[Sign]):
    form = SignForm
    inlines = [SenseInline, ReferenceInline, RelationInline, IncomingRelationInline]
    list_display = ["gloss", "words", "dictionary", "published"]
    list_filter = ["dictionary", "published"]
    search_fields = ["gloss"]
    ordering = ["gloss"]
    list_per_page = 50

    class Media:
        css = {"all": ["css/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sign]:
        return (
            super()
            .get_queryset(request)
            .select_related("dictionary")
            .prefetch_related("senses__translations")
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Sign], search_term: str
    ) -> tuple[QuerySet[Sign], bool]:
        if term := search_term.strip():
            translated = Translation.objects.filter(text__icontains=term).values("sense__sign")
            queryset = queryset.filter(Q(gloss__icontains=term) | Q(pk__in=translated))
        return queryset, False

    @admin.display(description=_("translations"))
    def words(self, sign: Sign) -> str:
        return ", ".join(each.text for sense in sign.senses.all() for each in sense.translations.all())
