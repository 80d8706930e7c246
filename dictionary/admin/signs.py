from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, ManyToManyField, OuterRef, Q, QuerySet, TextField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ..editing import actions
from ..editing.changes import Change, record, renamed
from ..editing.entries import entry_of
from ..editing.senses import dropped_sense_rows
from ..models import Reference, Sense, Sign, Translation
from ..text import fold, plain_text
from .rights import DictionaryFilter, EditorAdmin, editor_of, own_dictionaries
from .senses import SenseInline
from .sign_fields import SignAdminForm
from .sign_filters import NeedsFilter, RegionFilter, TopicFilter
from .sign_inlines import IncomingRelationInline, ReferenceInline, RelationInline


@admin.register(Sign)
class SignAdmin(EditorAdmin[Sign]):
    form = SignAdminForm
    inlines = [SenseInline, ReferenceInline, RelationInline, IncomingRelationInline]
    fieldsets = [
        (None, {"fields": ["dictionary", "gloss", "published", "regions", "topics", "notes"]}),
        (
            _("Other names and columns"),
            {"classes": ["collapse"], "fields": ["source_id", "other_glosses", "aliases", "columns"]},
        ),
    ]
    readonly_fields = ["source_id"]
    formfield_overrides = {
        ManyToManyField: {"widget": forms.CheckboxSelectMultiple},
        TextField: {"widget": forms.Textarea({"rows": 3, "cols": 80})},
    }
    list_display = ["gloss", "words", "dictionary", "has_video", "published"]
    list_select_related = ["dictionary"]
    list_filter = [DictionaryFilter, NeedsFilter, "published", RegionFilter, TopicFilter]
    search_fields = ["gloss"]
    ordering = ["gloss"]
    actions = ["publish", "unpublish", "merge"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sign]:
        filmed = Reference.objects.in_use().filter(sign=OuterRef("pk"), video__isnull=False)
        return (
            super()
            .get_queryset(request)
            .annotate(filmed=Exists(filmed))
            .prefetch_related("senses__translations")
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Sign], search_term: str
    ) -> tuple[QuerySet[Sign], bool]:
        if request.GET.get("field_name") and request.GET.get("dictionary"):
            queryset = queryset.filter(dictionary__slug=request.GET["dictionary"])
        if term := plain_text(search_term):
            translated = Translation.objects.filter(folded__contains=fold(term)).values("sense__sign")
            queryset = queryset.filter(
                Q(folded__contains=fold(term)) | Q(pk__in=translated) | Q(source_id=term)
            )
        return queryset, False

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        dictionaries = own_dictionaries(request)
        only: dict[str, Any] = {"dictionary": dictionaries[0]} if len(dictionaries) == 1 else {}
        return only | super().get_changeform_initial_data(request)

    @admin.display(description=_("translations"))
    def words(self, sign: Sign) -> str:
        return ", ".join(each.text for sense in sign.senses.all() for each in sense.translations.all())

    @admin.display(description=_("video"), boolean=True)
    def has_video(self, sign: Any) -> bool:
        return bool(sign.filmed)

    def save_model(self, request: HttpRequest, obj: Sign, form: Any, change: bool) -> None:
        form.before = entry_of(obj) if change else None
        if form.before and form.before.gloss != obj.gloss:
            obj.aliases = renamed(replace(form.before, aliases=obj.aliases), obj.gloss).aliases
        obj.save()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        dropped = [
            each.instance.pk
            for formset in formsets
            if formset.model is Sense
            for each in formset.deleted_forms
        ]
        rows = dropped_sense_rows(Sense.objects.filter(pk__in=dropped)).get(form.instance.pk, [])
        super().save_related(request, form, formsets, change)
        after = entry_of(form.instance)
        references = [
            each for formset in formsets if formset.model is Reference for each in formset.changed_objects
        ]
        if references or form.before != after:
            changed = ", ".join(sorted({name for _reference, names in references for name in names}))
            comment = (
                _("Changed a reference: %s") % changed
                if references
                else _("Edited")
                if change
                else _("Created")
            )
            record([Change(form.instance.pk, form.before, after, rows)], editor_of(request), str(comment))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if sign := self.get_object(request, object_id):
            return redirect("workbench:history", sign.dictionary.slug, sign.pk)
        return super().history_view(request, object_id, extra_context)

    def view_on_site(self, obj: Sign) -> str | None:
        return obj.get_absolute_url() if obj.published and obj.dictionary.published else None

    def describe_deletion(self, row: Sign) -> str:
        return _("%s goes to “Deleted signs”, where you can restore it.") % row

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Sign]) -> None:
        actions.delete(plain(queryset), editor_of(request))

    @admin.action(description=_("Publish"))
    def publish(self, request: HttpRequest, signs: QuerySet[Sign]) -> None:
        self.say_count(
            request, _("Published"), actions.publish(plain(signs), editor_of(request), published=True)
        )

    @admin.action(description=_("Make drafts"))
    def unpublish(self, request: HttpRequest, signs: QuerySet[Sign]) -> None:
        self.say_count(
            request, _("Made drafts"), actions.publish(plain(signs), editor_of(request), published=False)
        )

    @admin.action(description=_("Merge two signs"))
    def merge(self, request: HttpRequest, signs: QuerySet[Sign]) -> HttpResponse | None:
        chosen = list(signs[:3])
        if len(chosen) == 2 and chosen[0].dictionary_id == chosen[1].dictionary_id:
            return redirect("workbench:merge", chosen[0].dictionary.slug, chosen[0].pk, chosen[1].pk)
        self.message_user(request, _("Choose two signs of one dictionary."), messages.ERROR)
        return None


def plain(signs: QuerySet[Sign]) -> QuerySet[Sign]:
    """Without what the list added for its columns."""
    return Sign.objects.filter(pk__in=signs.values("pk"))
