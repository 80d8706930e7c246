"""The buttons that start a job, or change one thing."""

from django import forms

from dictionary.editing.entries import RELATION_FIELDS
from dictionary.editing.glosses import gloss_problem
from dictionary.forms import ButtonField, IdField, LineField

from ..job_kinds import JobKind

WITHOUT_FILES = (JobKind.TRACKING, JobKind.SUGGESTIONS, JobKind.ARCHIVE, JobKind.DUPLICATES)


class StartJobForm(forms.Form):
    start = forms.TypedChoiceField(choices=[(kind, kind.label) for kind in WITHOUT_FILES], coerce=JobKind)


class JobForm(forms.Form):
    retry = ButtonField(required=False)
    undo = ButtonField(required=False)
    discard = ButtonField(required=False)


class RevertForm(forms.Form):
    revert = IdField()


class MergeForm(forms.Form):
    keep = IdField()


class RelateForm(forms.Form):
    relate = forms.ChoiceField(choices=[(name, kind.label) for name, kind in RELATION_FIELDS.items()])


class SignerForm(forms.Form):
    signer = forms.CharField(strip=False)


class DeclineForm(forms.Form):
    decline = ButtonField()


class AcceptForm(forms.Form):
    accept = ButtonField()
    gloss = LineField(required=False)

    def clean_gloss(self) -> str:
        gloss: str = self.cleaned_data["gloss"]
        if problem := gloss_problem(gloss):
            raise forms.ValidationError(problem)
        return gloss
