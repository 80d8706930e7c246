"""A job's page: its preview, its progress, its report, and undoing it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from dictionary.importing.undo import why_not_undoable
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import enqueue_job
from dictionary.models import Dictionary, Job
from dictionary.references.tracking import UNTRACKED
from dictionary.videos.responses import file_response

from ..forms.actions import JobForm
from ..forms.previews import PREVIEW_FORMS
from ..job_kinds import JobKind
from ..pages import editors_page, one_at_a_time, say_once, show, start_job
from .imports import preview

PAGE_SIZE = 50


@editors_page
def jobs(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    page = Paginator(dictionary.jobs.for_list(), PAGE_SIZE).get_page(request.GET.get("page"))
    return show(
        request, dictionary, "jobs", _("All jobs"), page=page, jobs=[(JobKind(job.kind), job) for job in page]
    )


@editors_page
@one_at_a_time
def job(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    job = get_object_or_404(dictionary.jobs, pk=pk)
    form = JobForm(request.POST)
    pressed = form.cleaned_data if form.is_valid() else {}
    if pressed.get("undo"):
        if problem := why_not_undoable(job):
            messages.error(request, problem)
            return redirect(job)
        return start_job(request, dictionary, JobKind.UNDO, job.title, **{"import": job.pk})
    if pressed.get("discard") and job.state == Job.State.PREVIEW:
        discard(job)
        say_once(request, _("Its files are deleted, and were not imported."))
        return redirect("workbench:home", dictionary.slug)
    if job.state == Job.State.PREVIEW:
        return preview(request, job)
    if request.method == "POST":
        if pressed.get("retry") and can_be_retried(job):
            enqueue_job(job, is_preview=not job.confirmed)
        return redirect(job)
    report = JobReport.from_stored(job.report)
    return show(
        request,
        dictionary,
        "job",
        JobKind(job.kind).label,
        job=job,
        report=report,
        is_over=job.state not in (Job.State.WAITING, Job.State.RUNNING),
        can_be_retried=can_be_retried(job),
        can_be_undone=not why_not_undoable(job),
        untracked=report.counts.get(UNTRACKED) and job.state != Job.State.UNDONE,
    )


def discard(job: Job) -> None:
    job.uploads.all().delete()
    job.state = Job.State.FAILED
    job.plan = {}
    job.report = {}
    job.save()


def can_be_retried(job: Job) -> bool:
    """A command is run again where it was run first, and an import needs its files."""
    has_files = job.kind not in PREVIEW_FORMS or job.uploads.exists()
    return job.state == Job.State.FAILED and bool(job.task_id) and has_files


@editors_page
def job_result(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponseBase:
    job = get_object_or_404(dictionary.jobs.exclude(result=""), pk=pk)
    return file_response(request, job.result, download=f"{dictionary.slug}.zip")
