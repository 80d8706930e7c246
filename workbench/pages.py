"""What the workbench's pages share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from dictionary.admin.rights import editor_of
from dictionary.jobs.runner import create_job, enqueue_job
from dictionary.models import Dictionary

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


def start_job(
    request: HttpRequest,
    dictionary: Dictionary,
    kind: JobKind,
    files: Sequence[UploadedFile] = (),
    **options: Any,
) -> HttpResponse:
    job = create_job(files, dictionary=dictionary, editor=editor_of(request), kind=kind, options=options)
    enqueue_job(job)
    return redirect(job)
