"""What the workbench's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from dictionary.admin.rights import editor_of
from dictionary.jobs.runner import create_job, enqueue_job
from dictionary.models import Dictionary, Reference
from dictionary.models.references import CREDIT

from .job_kinds import JobKind

View = Callable[..., HttpResponseBase]


def editors_page(view: View) -> View:
    """The view gets the dictionary instead of its slug, if the user is one of its editors."""

    @wraps(view)
    def in_dictionary(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        return view(
            request, get_object_or_404(Dictionary.objects.edited_by(request.user), slug=slug), **arguments
        )

    return admin.site.admin_view(in_dictionary)


def show(
    request: HttpRequest, dictionary: Dictionary, template: str, title: object, **context: Any
) -> HttpResponse:
    context |= admin.site.each_context(request) | {"dictionary": dictionary, "title": title}
    return render(request, f"workbench/{template}.html", context)


def start_job(request: HttpRequest, dictionary: Dictionary, kind: JobKind, **options: Any) -> HttpResponse:
    job = create_job(
        request.FILES.getlist("uploads"),
        dictionary=dictionary,
        editor=editor_of(request),
        kind=kind,
        options=options,
    )
    enqueue_job(job)
    return redirect(job)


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
