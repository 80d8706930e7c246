"""A corpus: upload, check the tiers, preview, import."""

import tempfile
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from corpus.formats.transcript import ROLE_NAMES, Role, Transcript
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
from dictionary.jobs.report import JobReport
from dictionary.jobs.runner import create_job, enqueue_job, fetch_uploads
from dictionary.models import Dictionary, Job
from dictionary.references.folders import is_video
from dictionary.text import plain_text, tidy

from ..job_handlers import corpus_files
from ..job_kinds import JobKind
from ..pages import FilesForm, editors_page, show, start_job
from .lexicon import chosen_language


@editors_page
def upload(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if form.is_valid():
        files, options = form.cleaned_data["uploads"], form.credit | {"draft": form.cleaned_data["draft"]}
        if all(is_video(PurePath(file.name)) for file in files):
            return start_job(request, dictionary, JobKind.CORPUS, **options)
        return redirect(
            create_job(
                files, dictionary=dictionary, editor=editor_of(request), kind=JobKind.CORPUS, options=options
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
    job, report = get_object_or_404(dictionary.jobs, pk=pk, kind=JobKind.CORPUS), JobReport()
    if job.state != Job.State.PREVIEW:
        return redirect(job)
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
    choices, problem = CorpusChoices(**job.options), ""
    try:
        if request.method == "POST":
            choose(choices, request, tier_rows(transcripts))
        if "import" in request.POST:
            job.options = asdict(choices)
            enqueue_job(job)
            return redirect(job)
    except FileError as error:
        problem = str(error)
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


def tier_rows(transcripts: list[Transcript]) -> list[dict[str, Any]]:
    """Tiers of one name are mapped together, so a hundred files take no longer than one."""
    by_name = defaultdict(list)
    for tier in (tier for transcript in transcripts for tier in transcript.tiers):
        by_name[tier.name].append(tier)
    return [
        {
            "name": name,
            "count": sum(len(tier.annotations) for tier in tiers),
            "sample": " · ".join(each.text for each in tiers[0].annotations[:4]),
            "role": tiers[0].role,
            "language": tiers[0].language,
            "signer": tiers[0].signer if len({tier.signer for tier in tiers}) == 1 else "",
        }
        for name, tiers in by_name.items()
    ]


def choose(choices: CorpusChoices, request: HttpRequest, tiers: list[dict[str, Any]]) -> None:
    posted = {name: plain_text(request.POST.get(name, "")) for name in request.POST}
    for place, tier in enumerate(tiers):
        role = posted.get(f"role-{place}", "")
        chosen = {
            "role": role if role in ROLE_NAMES else str(Role.NONE),
            "language": chosen_language(posted.get(f"language-{place}", "")),
        }
        if (signer := tidy(posted.get(f"signer-{place}", ""))) != tier["signer"]:
            chosen["signer"] = signer
        choices.tiers[tier["name"]] = chosen
    choices.videos = {
        name.removeprefix("video:"): video for name, video in posted.items() if name.startswith("video:")
    }
    choices.rules = {name: posted.get(name, "") for name in ("suffixes", "not_signs")}
    choices.create = posted.get("unknown") == "create"
    lines = [line.partition("=") for line in posted.get("aliases", "").splitlines() if line.strip()]
    choices.aliases = {tidy(alias): tidy(gloss) for alias, _equals, gloss in lines}
