"""The fields of a sign's own page."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from ..editing.entries import LABEL_FIELDS
from ..editing.glosses import gloss_problem
from ..text import plain_text, tidy


class InOneDictionary(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Disabled and not read-only, which would leave uniqueness unchecked.
        if self.instance.pk and "dictionary" in self.fields:
            self.fields["dictionary"].disabled = True


class NamedTexts(forms.Widget):
    """A box for each name. A field for each would take seconds: a lexicon can have 200 columns."""

    names: list[str] = []

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [(key, name, key, (value or {}).get(key, "")) for key in self.names]
        boxes = format_html_join("", '<label>{}<textarea name="{}:{}" rows="1">\n{}</textarea></label>', rows)
        return format_html('<div class="named-texts">{}</div>', boxes or "–")

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, str]:
        return {key: plain_text(data[f"{name}:{key}"]) for key in self.names if f"{name}:{key}" in data}

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False

    def id_for_label(self, id_: str) -> str:
        return ""


class AliasesField(forms.CharField):
    widget = forms.Textarea({"rows": 2})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value


class SignAdminForm(InOneDictionary):
    other_glosses = forms.Field(label=_("Gloss in other languages"), required=False, widget=NamedTexts)
    columns = forms.Field(label=_("Other columns"), required=False, widget=NamedTexts)
    aliases = AliasesField(
        label=_("Aliases"),
        required=False,
        help_text=_("Other names that videos and annotations use. One to a line."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        sign = self.instance
        if sign.pk:
            self.fields["other_glosses"].widget.names = list(
                dict.fromkeys([*sign.dictionary.languages[1:], *sign.other_glosses])
            )
            self.fields["columns"].widget.names = list(sign.dictionary.columns.values_list("name", flat=True))
            for name in LABEL_FIELDS:
                self.fields[name].queryset = getattr(sign.dictionary, name).all()  # type: ignore[attr-defined]

    def clean_gloss(self) -> str:
        gloss = tidy(self.cleaned_data["gloss"])
        if problem := gloss_problem(gloss):
            raise forms.ValidationError(problem)
        return gloss

    def clean_notes(self) -> str:
        return plain_text(self.cleaned_data["notes"])

    def clean_aliases(self) -> list[str]:
        return list(
            dict.fromkeys(filter(None, map(tidy, plain_text(self.cleaned_data["aliases"]).splitlines())))
        )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        sign = self.instance
        for name in ("other_glosses", "columns"):
            cleaned[name] = {
                key: text for key, text in (getattr(sign, name) | (cleaned.get(name) or {})).items() if text
            }
        if dictionary := cleaned.get("dictionary"):
            # The page is saved in one transaction, so from here on nobody else can write.
            dictionary.lock()
            if dictionary.signs.filter(gloss=cleaned.get("gloss", "")).exclude(pk=sign.pk).exists():
                self.add_error("gloss", _("This dictionary already has a sign with this gloss."))
            for name in LABEL_FIELDS:
                if any(label.dictionary_id != dictionary.pk for label in cleaned.get(name, ())):
                    self.add_error(name, _("Choose among those of this dictionary."))
        return cleaned
