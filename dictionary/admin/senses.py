"""A sense and its translations as one row of the sign's page."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..models import Sense, Sign, Translation
from ..models.lexicon import MAX_TRANSLATION
from ..views.context import language_name
from .rights import ForEditors, own_dictionaries

PREFIX = "words_"


class WordsField(forms.CharField):
    """One word or phrase to a line, since a phrase may hold a comma."""

    def __init__(self, language: str) -> None:
        widget = forms.Textarea({"rows": 3, "cols": 30, "lang": language})
        super().__init__(
            label=language_name(language), help_text=_("One to a line."), required=False, widget=widget
        )

    def validate(self, value: str) -> None:
        if any(len(line) > MAX_TRANSLATION for line in value.splitlines()):
            raise forms.ValidationError(
                _("A translation has at most %(most)d characters.") % {"most": MAX_TRANSLATION}
            )

    def to_python(self, value: Any) -> str:
        lines = (line.strip() for line in str(value or "").splitlines())
        return "\n".join(dict.fromkeys(filter(None, lines)))


class SenseForm(forms.ModelForm[Sense]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        stored = self.instance.translations.all() if self.instance.pk else ()
        for name in self.word_fields():
            self.initial[name] = "\n".join(each.text for each in stored if PREFIX + each.language == name)

    def word_fields(self) -> list[str]:
        return [name for name in self.fields if name.startswith(PREFIX)]

    def save(self, commit: bool = True) -> Sense:
        sense = super().save()
        for name in set(self.word_fields()).intersection(self.changed_data):
            language = name.removeprefix(PREFIX)
            sense.translations.filter(language=language).delete()
            for text in self.cleaned_data[name].splitlines():
                Translation.objects.create(sense=sense, language=language, text=text)
        return sense


class SenseInline(ForEditors, admin.TabularInline[Sense, Sign]):
    model = Sense
    verbose_name_plural = _("senses and translations")

    def get_extra(self, request: HttpRequest, obj: Sign | None = None, **options: Any) -> int:
        return 0 if obj and obj.senses.exists() else 1

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sense]:
        return super().get_queryset(request).prefetch_related("translations")

    def get_formset(self, request: HttpRequest, obj: Sign | None = None, **options: Any) -> Any:
        # A new sign's dictionary is chosen on the same page, so it gets every dictionary's languages.
        dictionaries = [obj.dictionary] if obj else own_dictionaries(request)
        languages = [language for dictionary in dictionaries for language in dictionary.languages]
        if obj:
            languages += Translation.objects.filter(sense__sign=obj).values_list("language", flat=True)
        fields = {PREFIX + language: WordsField(language) for language in languages}
        return super().get_formset(
            request, obj, **options | {"form": type("SenseForm", (SenseForm,), fields)}
        )
