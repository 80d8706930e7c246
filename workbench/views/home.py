"""A dictionary's workbench, and its jobs."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from dictionary.admin.sign_filters import NEEDS, needing
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import enqueue_job
from dictionary.models import Dictionary, Job
from dictionary.references.tracking import UNTRACKED, untracked
from dictionary.videos.responses import file_response
from recognition.tracking.holistic import can_track

from ..forms.actions import StartJobForm
from ..job_kinds import JobKind
from ..pages import editors_page, show, start_job


@editors_page
def home(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    form = StartJobForm(request.POST)
    if form.is_valid():
        return start_job(request, dictionary, form.cleaned_data["start"])
    signs = dictionary.signs.all()
    latest_jobs = dictionary.jobs.select_related("editor").defer("report", "options")[:10]
    return show(
        request,
        dictionary,
        "home",
        dictionary.name,
        signs=signs.count(),
        drafts=signs.filter(published=False).count(),
        needs=[(need, name, needing(signs, need).count()) for need, name in NEEDS.items()],
        untracked=untracked(dictionary).count(),
        can_track=can_track(),
        vocabulary=request.build_absolute_uri(reverse("vocabulary", args=[dictionary.slug])),
        jobs=[(JobKind(job.kind), job) for job in latest_jobs],
    )


@editors_page
def job(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    job = get_object_or_404(dictionary.jobs, pk=pk)
    if job.state == Job.State.PREVIEW:
        return redirect(f"workbench:preview-{job.kind}", dictionary.slug, pk)
    if request.method == "POST" and job.state == Job.State.FAILED:
        enqueue_job(job)
        return redirect(job)
    report = JobReport.from_stored(job.report)
    is_over = job.state in (Job.State.DONE, Job.State.FAILED)
    return show(
        request,
        dictionary,
        "job",
        JobKind(job.kind).label,
        job=job,
        report=report,
        is_over=is_over,
        untracked=report.counts.get(UNTRACKED),
    )


@editors_page
def job_result(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponseBase:
    job = get_object_or_404(dictionary.jobs.exclude(result=""), pk=pk)
    return file_response(request, job.result, download=f"{dictionary.slug}.zip")
