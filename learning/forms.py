"""What learners and contributors post."""

from typing import Any

from django import forms

from dictionary.editing.glosses import gloss_problem
from dictionary.forms import ButtonField, IdField, LineField
from dictionary.models import Dictionary
from dictionary.search.headwords import headwords_of

from .models import Contribution

MAX_LIST_NAME = 80
MAX_PLACE = 10


class ForgetForm(forms.Form):
    forget = ButtonField()


class ListNameForm(forms.Form):
    name = LineField(required=False)

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"][:MAX_LIST_NAME])


class KeepForm(ListNameForm):
    """A sign goes into the list with this key, or out of it, or else into a new list of this name."""

    list = LineField(required=False)
    remove = ButtonField(required=False)


class WordListForm(ListNameForm):
    copy = ButtonField(required=False)
    delete = ButtonField(required=False)
    remove = IdField(required=False)


class QuizForm(forms.Form):
    sign = IdField()
    answer = forms.CharField(required=False)  # anything but the sign's id is a wrong answer


class ChosenForm(forms.Form):
    place = forms.IntegerField(min_value=0, max_value=MAX_PLACE)


class SubmissionForm(forms.Form):
    consent = forms.ChoiceField(choices=[("points", "points"), ("video", "video")])
    kind = forms.ChoiceField(choices=Contribution.Kind.choices)


class TakeForm(forms.Form):
    """Take N of a submission is `clip-N`, with `sign-N` or `word-N`, and perhaps `video-N`."""

    # What is wrong with an empty file is said where it is read.
    clip = forms.FileField(allow_empty_file=True)
    video = forms.FileField(allow_empty_file=True, required=False)
    sign = IdField(required=False)
    word = LineField(required=False)

    def __init__(self, *args: Any, number: int, dictionary: Dictionary, kind: str) -> None:
        super().__init__(*args)
        self.number = number
        self.dictionary = dictionary
        self.kind = kind

    def add_prefix(self, field_name: str) -> str:
        return f"{field_name}-{self.number}"

    def clean_sign(self) -> int | None:
        sign: int | None = self.cleaned_data["sign"]
        if sign in headwords_of(self.dictionary):
            return sign
        if self.kind != Contribution.Kind.MISSING:
            raise forms.ValidationError("The dictionary has no such sign.")
        return None

    def clean_word(self) -> str:
        word: str = self.cleaned_data["word"]
        if self.kind == Contribution.Kind.MISSING and (problem := gloss_problem(word)):
            raise forms.ValidationError(problem)
        return "" if self.cleaned_data.get("sign") else word
