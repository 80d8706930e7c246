"""Files, and who to credit for them."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from dictionary.models import Reference
from dictionary.models.references import CREDIT


class ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = ManyFiles

    def clean(self, data: Any, initial: Any = None) -> Any:
        if not data:
            raise forms.ValidationError(_("Choose at least one file."))
        return data


class CreditForm(forms.ModelForm[Reference]):
    class Meta:
        model = Reference
        fields = CREDIT
        help_texts = {
            "signer": _("A name or a code. It lets you withdraw all of their videos later."),
            "source": _("Who to credit. It is shown with each video."),
            "licence": _("For example: CC BY 4.0"),
        }

    @property
    def credit(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in CREDIT}


class FilesForm(CreditForm):
    uploads = FilesField(label=_("Files"))
    draft = forms.BooleanField(label=_("Keep what is new as drafts"), required=False)
    field_order = ["uploads"]

    @property
    def uploaded(self) -> list[UploadedFile]:
        return list(self.cleaned_data["uploads"])

    @property
    def job_options(self) -> dict[str, Any]:
        return {**self.credit, "draft": self.cleaned_data["draft"]}


class RecordedVideoForm(CreditForm):
    """One video, with its clip if the browser has tracked it. The importer says what is wrong with either."""

    video = forms.FileField(allow_empty_file=True)
    clip = forms.FileField(allow_empty_file=True, required=False)


class LexiconFileForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.ecv"}))

    @property
    def uploaded(self) -> list[UploadedFile]:
        return [self.cleaned_data["file"]]

    @property
    def job_options(self) -> dict[str, Any]:
        return {}
