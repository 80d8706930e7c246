"""Fields for the Django forms of every app."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import BigAutoField

from .text import plain_text, tidy


class Button(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        # A button sends its name, with no value, when it is the one that was pressed.
        return name in data


class ButtonField(forms.BooleanField):
    """Whether the button of this name was pressed."""

    widget = Button


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=BigAutoField.MAX_BIGINT, **options)


class PlainTextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return plain_text(super().to_python(value) or "")


class LineField(PlainTextField):
    """A name or a word, as it is stored."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value))


def first_error(form: forms.BaseForm) -> str:
    """For a page that shows one message, and not one beside each field."""
    errors = next(iter(form.errors.values()))
    return str(errors[0])
