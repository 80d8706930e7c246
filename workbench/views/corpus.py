"""A corpus: upload, check the tiers, preview, import."""

import tempfile
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path, PurePath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from corpus.formats.transcript import ROLE_NAMES, Transcript
from corpus.importing.corpus_import import (
    MAX_LISTED,
    CorpusChoices,
    CorpusImport,
    part_name,
    read_transcripts,
)
from corpus.importing.linker import How
from dictionary.admin.rights import editor_of
from dictionary.formats.files import FileError
from dictionary.forms import first_error
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import create_job, enqueue_job, fetch_uploads
from dictionary.models import Dictionary, Job
from dictionary.references.folders import is_video

from ..forms.previews import CorpusPreviewForm, TierRow
from ..forms.uploads import FilesForm
from ..job_handlers import corpus_files
from ..job_kinds import JobKind
from ..pages import editors_page, show, start_job


@editors_page
def upload(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if form.is_valid():
        files = form.cleaned_data["uploads"]
        if all(is_video(PurePath(file.name)) for file in files):
            return start_job(request, dictionary, JobKind.CORPUS, files, **form.job_options)
        return redirect(
            create_job(
                files,
                dictionary=dictionary,
                editor=editor_of(request),
                kind=JobKind.CORPUS,
                options=form.job_options,
            )
        )
    advice = _(
        "ELAN files, subtitles (SRT or WebVTT) or a table of sentence videos, with their videos, or a zip of "
        "them. "
        "Videos can also come later, by themselves. You check the tiers first."
    )
    return show(request, dictionary, "upload", JobKind.CORPUS.label, form=form, advice=advice)


@editors_page
def preview(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    job = get_object_or_404(dictionary.jobs, pk=pk, kind=JobKind.CORPUS)
    if job.state != Job.State.PREVIEW:
        return redirect(job)
    report = JobReport()
    try:
        with tempfile.TemporaryDirectory() as folder:
            fetch_uploads(
                [each for each in job.uploads.all() if not is_video(PurePath(each.name))], Path(folder)
            )
            transcripts = read_transcripts(corpus_files(Path(folder), videos=False), dictionary, report)
    except FileError as error:
        messages.error(request, str(error))
        job.delete()
        return redirect("workbench:import-corpus", dictionary.slug)
    choices = CorpusChoices(**job.options)
    problem = ""
    if request.method == "POST":
        form = CorpusPreviewForm(request.POST, tier_rows(transcripts))
        if not form.is_valid():
            problem = first_error(form)
        elif form.is_confirmed:
            job.options = asdict(form.choices(choices))
            enqueue_job(job)
            return redirect(job)
        else:
            choices = form.choices(choices)
    corpus = CorpusImport(dictionary, transcripts, choices, report)
    corpus.describe()
    return show(
        request,
        dictionary,
        "corpus",
        JobKind.CORPUS.label,
        corpus=corpus,
        report=report,
        problem=problem,
        tiers=tier_rows(transcripts),
        roles=list(ROLE_NAMES.items()),
        videos=[(part_name(part), part) for part in corpus.parts if len(part.transcript.media) > 1],
        by_rule=corpus.annotations[How.RULE].most_common(MAX_LISTED),
        not_signs=corpus.annotations[How.NOT_A_SIGN].most_common(MAX_LISTED),
        unknown=corpus.annotations[How.UNKNOWN].most_common(MAX_LISTED),
    )


def tier_rows(transcripts: list[Transcript]) -> list[TierRow]:
    by_name = defaultdict(list)
    for transcript in transcripts:
        for tier in transcript.tiers:
            by_name[tier.name].append(tier)
    return [
        TierRow(
            name=name,
            count=sum(len(tier.annotations) for tier in tiers),
            sample=" · ".join(each.text for each in tiers[0].annotations[:4]),
            role=tiers[0].role,
            language=tiers[0].language,
            signer=tiers[0].signer if len({tier.signer for tier in tiers}) == 1 else "",
        )
        for name, tiers in by_name.items()
    ]
