"""A lexicon file: upload, correct the mapping, preview, import. And export."""

import io
import tempfile
from pathlib import Path

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from dictionary.admin.rights import editor_of
from dictionary.editing.changes import Change
from dictionary.editing.entries import differences
from dictionary.editing.glosses import Glosses
from dictionary.formats.files import FileError
from dictionary.forms import first_error
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import create_job, fetch_uploads, finish
from dictionary.lexicon_files.exporter import export_lexicon
from dictionary.lexicon_files.importer import LexiconChoices, erases_by_default, import_lexicon, plan_changes
from dictionary.lexicon_files.mapping import ROLES, suggest_mapping
from dictionary.lexicon_files.rows import read_lexicon
from dictionary.models import Dictionary, Job

from ..forms.previews import LexiconPreviewForm
from ..forms.uploads import LexiconFileForm
from ..job_kinds import JobKind
from ..pages import editors_page, show

MAX_SHOWN = 100
MAX_DIFFERENCES = 12


@editors_page
def upload(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    form = LexiconFileForm(request.POST, request.FILES) if request.method == "POST" else LexiconFileForm()
    if form.is_valid():
        return redirect(
            create_job(
                [form.cleaned_data["file"]],
                dictionary=dictionary,
                editor=editor_of(request),
                kind=JobKind.LEXICON,
            )
        )
    advice = _(
        "A spreadsheet with a row for each sign (CSV, TSV or XLSX), or an ECV. You see what will change "
        "first."
    )
    return show(request, dictionary, "upload", JobKind.LEXICON.label, form=form, advice=advice)


@editors_page
def preview(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    job = get_object_or_404(dictionary.jobs, pk=pk, kind=JobKind.LEXICON)
    if job.state != Job.State.PREVIEW:
        return redirect(job)
    try:
        with tempfile.TemporaryDirectory() as folder:
            [path] = fetch_uploads(job.uploads.all(), Path(folder))
            file = read_lexicon(path)
    except FileError as error:
        messages.error(request, f"{job.uploads.first()}: {error}")
        job.delete()
        return redirect("workbench:import-lexicon", dictionary.slug)
    report = JobReport()
    changes: list[Change] = []
    problem = ""
    suggested = suggest_mapping(file.table, Glosses(dictionary).any_case)
    choices = LexiconChoices(suggested, erase=erases_by_default(file))
    try:
        if request.method == "POST":
            form = LexiconPreviewForm(request.POST, file.table.header)
            if not form.is_valid():
                raise FileError(first_error(form))
            choices = form.choices()
            if form.is_confirmed:
                with transaction.atomic():
                    import_lexicon(dictionary, file, choices, editor_of(request), report)
                    finish(job, report)
                return redirect(job)
        changes = plan_changes(dictionary, file, choices, report)
        # Changes to what is stored come first: they are the ones to check.
        changes.sort(key=lambda change: change.before is None)
    except FileError as error:
        problem = str(error)
    return show(
        request,
        dictionary,
        "lexicon",
        file.name,
        choices=choices,
        columns=[
            (column, use, next(iter(file.table.values(column)), ""))
            for column, use in choices.mapping.items()
        ],
        roles=[(role, str(name)) for role, name in ROLES.items()],
        report=report,
        problem=problem,
        changes=[
            (each, differences(each.before, each.after)[: None if each.before else MAX_DIFFERENCES])
            for each in changes[:MAX_SHOWN]
        ],
        more=len(changes[MAX_SHOWN:]),
    )


@editors_page
def export(request: HttpRequest, dictionary: Dictionary, suffix: str) -> HttpResponse:
    content = io.BytesIO()
    try:
        export_lexicon(dictionary, f".{suffix}", content)
    except FileError as error:
        messages.error(request, str(error))
        return redirect("workbench:home", dictionary.slug)
    disposition = content_disposition_header(True, f"{dictionary.slug}.{suffix}")
    return HttpResponse(
        content.getvalue(), "application/octet-stream", headers={"Content-Disposition": disposition}
    )
