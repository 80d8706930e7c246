"""Every import: upload, check the preview, confirm. The job worker does the reading."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from dictionary.admin.rights import editor_of
from dictionary.editing.stale import State, write_state
from dictionary.importing.running import stored_plan
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import create_job, enqueue_job
from dictionary.models import Dictionary, Job
from dictionary.text import fingerprint

from ..forms.previews import PREVIEW_FORMS
from ..forms.uploads import FilesForm, LexiconFileForm
from ..job_kinds import JobKind
from ..pages import editors_page, is_stale, show

ADVICE = {
    JobKind.LEXICON: _("A spreadsheet with a row for each sign (CSV, TSV or XLSX), or an ECV."),
    JobKind.SIGNS: _(
        "Up to 500 videos or .pose files, each named after its gloss: HOUSE.mp4. "
        "Or one zip, which may also hold a folder for each gloss: HOUSE/anything.mp4."
    ),
    JobKind.CORPUS: _(
        "ELAN files, subtitles (SRT or WebVTT) or a table of sentence videos, with their videos, or a zip of "
        "them. Videos can also come later, by themselves."
    ),
}


@editors_page
def upload(request: HttpRequest, dictionary: Dictionary, kind: JobKind) -> HttpResponse:
    form_class = LexiconFileForm if kind == JobKind.LEXICON else FilesForm
    form = form_class(request.POST, request.FILES) if request.method == "POST" else form_class()
    if not form.is_valid():
        return show(request, dictionary, "upload", kind.label, form=form, advice=ADVICE[kind])
    job = create_job(
        form.uploaded, dictionary=dictionary, editor=editor_of(request), kind=kind, options=form.job_options
    )
    enqueue_job(job, is_preview=True)
    return redirect(job)


def state_of(job: Job) -> State:
    """A colleague may have previewed it again, with other choices."""
    return {str(_("Preview")): [fingerprint([job.options, job.plan])[:8]]}


def preview(request: HttpRequest, job: Job) -> HttpResponse:
    plan = stored_plan(job)
    form = PREVIEW_FORMS[job.kind](request.POST if request.method == "POST" else None, job, plan)
    form.initial = {**form.initial, "seen": write_state(state_of(job))}
    if request.method == "POST" and is_stale(request, state_of(job)):
        return redirect(job)
    if form.is_valid():
        job.options = form.options()
        job.seen = plan.fingerprint
        job.editor = editor_of(request)
        enqueue_job(job, is_preview=not (form.cleaned_data["confirm"] and plan.fingerprint))
        return redirect(job)
    return show(
        request,
        job.dictionary,
        "preview",
        JobKind(job.kind).label,
        job=job,
        plan=plan,
        form=form,
        roles=[(str(role), str(name)) for role, name in form.roles.items()],
        report=JobReport.from_stored(job.report),
    )
