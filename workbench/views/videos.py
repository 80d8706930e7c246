"""Adding one video, and tracking videos in the browser."""

import tempfile
from functools import partial
from pathlib import Path, PurePath

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from dictionary.admin.rights import editor_of
from dictionary.editing.actions import note_edit
from dictionary.editing.resolver import Resolver
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Reference
from dictionary.references.duplicates import look_for_duplicates_soon
from dictionary.references.productions import Source, tracked_of
from dictionary.references.storage import NEW_REFERENCES, ReferenceWriter
from dictionary.references.tracking import give_landmarks, untracked
from dictionary.videos.storage import digest_of
from dictionary.views.tracker import tracker_files
from recognition.clip import MAX_BYTES, ClipError, parse_clip

from ..forms.uploads import CreditForm, RecordedVideoForm
from ..pages import editors_page


def to_track(dictionary: Dictionary, references: QuerySet[Reference]) -> list[dict[str, str]]:
    return [
        {
            "gloss": each.sign.gloss,
            "video": each.video_url,
            "landmarks": reverse("workbench:landmarks", args=[dictionary.slug, each.pk]),
        }
        for each in references.select_related("sign")
    ]


def on_disk(upload: UploadedFile, folder: str) -> Path:
    path = Path(folder, f"upload.{slugify(PurePath(str(upload.name)).suffix)[:8]}")
    with path.open("wb") as file:
        file.writelines(upload.chunks())
    return path


@editors_page
def record(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    sign = get_object_or_404(dictionary.signs, pk=pk)
    if request.method != "POST":
        last = (
            Reference.objects.filter(sign__dictionary=dictionary, video__isnull=False)
            .order_by("-video")
            .first()
        )
        credit_form = CreditForm(initial={"source": last.source, "licence": last.licence} if last else {})
        return render(
            request,
            "workbench/record.html",
            {"dictionary": dictionary, "sign": sign, "form": credit_form, "tracker": tracker_files()},
        )
    form = RecordedVideoForm(request.POST, request.FILES)
    if not form.is_valid():
        return JsonResponse({"detail": _("Choose a video, and keep the credits short.")}, status=400)
    clip = form.cleaned_data["clip"]
    report = JobReport()
    # Converted here and not by the job worker, which may be hours into an import.
    with tempfile.TemporaryDirectory() as folder:
        landmarks = partial(parse_clip, clip.read(MAX_BYTES + 1)) if clip else None
        video = on_disk(form.cleaned_data["video"], folder)
        source = Source(sign.gloss, sign.gloss, form.credit, landmarks, video, key=digest_of(video))
        ReferenceWriter(Resolver(dictionary), editor_of(request), report).add([source])
    if problems := report.refused + report.left_out:
        return JsonResponse({"detail": problems[0][1]}, status=400)
    if report.counts.get(NEW_REFERENCES):
        note_edit(sign.pk, editor_of(request), _("Added a video"))
        look_for_duplicates_soon(dictionary)
    return JsonResponse({"track": to_track(dictionary, untracked(dictionary).filter(sign=sign))})


@editors_page
def track(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    context = {
        "dictionary": dictionary,
        "waiting": to_track(dictionary, untracked(dictionary)),
        "tracker": tracker_files(),
    }
    return render(request, "workbench/track.html", context)


@editors_page
@require_POST
def landmarks(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    get_object_or_404(Reference.objects.filter(sign__dictionary=dictionary).only("pk"), pk=pk)
    try:
        # Django has already consumed a form's body.
        tracked = tracked_of(
            parse_clip(b"" if request.content_type == "multipart/form-data" else request.body)
        )
    except ClipError as error:
        if error.code not in ("no_hands", "no_body"):
            return JsonResponse({"detail": str(error)}, status=400)
        tracked = None
    give_landmarks(dictionary, pk, tracked)
    look_for_duplicates_soon(dictionary)
    return JsonResponse({"found": tracked is not None})
