from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from dictionary.admin.rights import DictionaryFilter, EditorAdmin, NotAdded, editor_of, offer_signs_of
from dictionary.jobs.runner import create_job, enqueue_job
from dictionary.models import Dictionary, Sense, Sign
from dictionary.text import fold, plain_text
from dictionary.views.context import language_name

from ..curation import REFERENCES_JOB, hide_sentence, sentence_around, type_translation
from ..models import MAX_SENTENCE, Occurrence
from .recordings import player_of

PREFIX = "translation_"


class SenseChoice(forms.ModelChoiceField[Sense]):
    def label_from_instance(self, obj: Sense) -> str:
        return ", ".join(each.text for each in obj.translations.all())


class OccurrenceForm(forms.ModelForm[Occurrence]):
    hide_sentence = forms.BooleanField(
        label=_("Hide its whole sentence"), required=False, help_text=_("On every page.")
    )

    closed_videos = 0

    class Meta:
        field_classes = {"sense": SenseChoice}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        offer_signs_of(self.fields["sign"], self.instance.recording.dictionary, self.instance.sign_id)
        self.fields["sense"].queryset = Sense.objects.filter(sign=self.instance.sign_id)  # type: ignore[attr-defined]
        if sentence := self.instance.sentence:
            self.initial["hide_sentence"] = sentence.hidden
            self.initial.update({PREFIX + each.language: each.text for each in sentence.wordings.all()})

    def save(self, commit: bool = True) -> Occurrence:
        occurrence = self.instance
        if "sign" in self.changed_data:
            occurrence.reassigned = True
            occurrence.sense = None
        for name in self.changed_data:
            if name.startswith(PREFIX):
                type_translation(
                    sentence_around(occurrence),
                    name.removeprefix(PREFIX),
                    plain_text(self.cleaned_data[name]),
                )
            elif name == "hide_sentence":
                self.closed_videos = hide_sentence(
                    sentence_around(occurrence), hidden=self.cleaned_data[name]
                )
        return super().save(commit)


@admin.register(Occurrence)
class OccurrenceAdmin(NotAdded, EditorAdmin[Occurrence]):
    form = OccurrenceForm
    list_display = ["label", "sign", "translation", "recording", "pinned", "hidden"]
    list_filter = [DictionaryFilter, "pinned", "hidden", ("sign", admin.EmptyFieldListFilter)]
    search_fields = ["label"]
    search_help_text = _("Part of a gloss, or a whole annotation.")
    ordering = ["pk"]
    readonly_fields = ["label", "recording", "player"]
    autocomplete_fields = ["sign"]
    actions = ["pin", "unpin", "hide", "show", "make_references"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        return ["sentence"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Occurrence]:
        return super().get_queryset(request).prefetch_related("sign", "recording", "sentence__wordings")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Occurrence], search_term: str
    ) -> tuple[QuerySet[Occurrence], bool]:
        if term := plain_text(search_term):
            signs = Sign.objects.filter(folded__contains=fold(term))
            queryset = queryset.filter(sign__in=signs) | queryset.filter(sign=None, label__iexact=term)
        return queryset, False

    def translation_fields(self, occurrence: Occurrence | None) -> dict[str, forms.Field]:
        return {
            PREFIX + code: forms.CharField(
                label=language_name(code),
                required=False,
                max_length=MAX_SENTENCE,
                widget=forms.Textarea({"rows": 2, "cols": 80, "lang": code}),
            )
            for code in (occurrence.recording.dictionary.languages if occurrence else ())
        }

    def get_fields(self, request: HttpRequest, obj: Occurrence | None = None) -> Any:
        return [
            "label",
            "recording",
            "player",
            *self.translation_fields(obj),
            "sign",
            "sense",
            "pinned",
            "hidden",
            "hide_sentence",
        ]

    def get_form(
        self, request: HttpRequest, obj: Occurrence | None = None, change: bool = False, **options: Any
    ) -> Any:
        form = type("OccurrenceForm", (OccurrenceForm,), self.translation_fields(obj))
        return super().get_form(request, obj, change, **options | {"form": form})

    def save_model(self, request: HttpRequest, obj: Occurrence, form: Any, change: bool) -> None:
        obj.save()
        if form.closed_videos:
            self.message_user(request, _("Its recording's whole video is no longer published."))

    @admin.display(description=_("translation"))
    def translation(self, occurrence: Occurrence) -> str:
        return Truncator(
            " / ".join(each.text for each in occurrence.sentence.wordings.all())
            if occurrence.sentence
            else ""
        ).chars(160)

    @admin.display(description=_("video"))
    def player(self, occurrence: Occurrence) -> str:
        return player_of(occurrence.recording, *occurrence.shown_span)

    @admin.action(description=_("Pin"))
    def pin(self, request: HttpRequest, examples: QuerySet[Occurrence]) -> None:
        self.say_count(request, _("Pinned"), examples.update(pinned=True, hidden=False))

    @admin.action(description=_("Unpin"))
    def unpin(self, request: HttpRequest, examples: QuerySet[Occurrence]) -> None:
        self.say_count(request, _("Unpinned"), examples.update(pinned=False))

    @admin.action(description=_("Hide"))
    def hide(self, request: HttpRequest, examples: QuerySet[Occurrence]) -> None:
        self.say_count(request, _("Hidden"), examples.update(hidden=True))

    @admin.action(description=_("Show"))
    def show(self, request: HttpRequest, examples: QuerySet[Occurrence]) -> None:
        self.say_count(request, _("Shown to visitors"), examples.update(hidden=False))

    @admin.action(description=_("Make references of them"))
    def make_references(self, request: HttpRequest, examples: QuerySet[Occurrence]) -> HttpResponse | None:
        dictionaries = list(Dictionary.objects.filter(pk__in=examples.values("recording__dictionary")))
        if len(dictionaries) != 1:
            self.message_user(request, _("Choose examples of one dictionary."), messages.ERROR)
            return None
        options = {"occurrences": list(examples.values_list("pk", flat=True))}
        enqueue_job(
            job := create_job(
                dictionary=dictionaries[0],
                editor=editor_of(request),
                kind=REFERENCES_JOB,
                options=options,
            )
        )
        return redirect(job)
