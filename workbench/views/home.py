"""A dictionary's workbench."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from dictionary.admin.sign_filters import NEEDS, needing
from dictionary.models import Dictionary, Reference
from dictionary.references.tracking import untracked
from recognition.tracking.holistic import can_track

from ..forms.actions import StartJobForm
from ..job_kinds import JobKind
from ..pages import editors_page, one_at_a_time, show, start_job


@editors_page
@one_at_a_time
def home(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    form = StartJobForm(request.POST)
    if form.is_valid():
        return start_job(request, dictionary, form.cleaned_data["start"])
    signs = dictionary.signs.all()
    latest_jobs = dictionary.jobs.for_list()[:10]
    return show(
        request,
        dictionary,
        "home",
        dictionary.name,
        signs=signs.count(),
        drafts=signs.filter(published=False).count(),
        needs=[(need, name, needing(signs, need).count()) for need, name in NEEDS.items()],
        untracked=untracked(dictionary).count(),
        draft_references=dictionary.rows(
            Reference.objects.in_use().filter(published=False, sign__deleted=None)
        ).count(),
        can_track=can_track(),
        vocabulary=request.build_absolute_uri(reverse("vocabulary", args=[dictionary.slug])),
        jobs=[(JobKind(job.kind), job) for job in latest_jobs],
    )
