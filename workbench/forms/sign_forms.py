"""A sign's form, as an editor corrects or confirms it."""

from typing import Any

from django import forms

from dictionary.display.form_labels import PICKED
from dictionary.forms import ButtonField
from recognition.form.vocabulary import SLOTS, SignForm

CONFIRMED_SLOTS = {"": (), "main": PICKED, "all": tuple(SLOTS)}


class CurationForm(forms.Form):
    """Each slot has a field for the value that is chosen, and `shown-SLOT` for the one that was shown."""

    confirm = forms.ChoiceField(choices=[(name, name) for name in CONFIRMED_SLOTS], required=False)
    forget = ButtonField(required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name, slot in SLOTS.items():
            choices = [(value, value) for value in slot.unit.values]
            self.fields[name] = forms.ChoiceField(choices=choices, required=False)
            self.fields[f"shown-{name}"] = forms.CharField(required=False)

    def sign_form(self, curated: SignForm) -> SignForm:
        """A value that was shown as computed and left alone stays computed, unless it is confirmed."""
        if self.cleaned_data["forget"]:
            return {}
        confirmed = CONFIRMED_SLOTS[self.cleaned_data["confirm"]]
        chosen = {}
        for name in SLOTS:
            value = self.cleaned_data[name]
            is_changed = value != self.cleaned_data[f"shown-{name}"]
            if value and (is_changed or name in confirmed or name in curated):
                chosen[name] = value
        return chosen
