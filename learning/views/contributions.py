"""Submitting signs, and withdrawing them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from rest_framework import status
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from dictionary.api.throttling import RateLimit
from dictionary.api.views import InDictionary
from dictionary.models import Dictionary
from dictionary.search.cards import Found, cards_for
from dictionary.text import id_in
from dictionary.views.context import site_context
from dictionary.views.tracker import tracker_files
from recognition.clip import MAX_BYTES, ClipError, malformed, parse_clip

from ..contributions import CONSENT, MAX_TAKES, SubmittedTake, neediest, submit, withdraw_submission
from ..forms import MAX_PLACE, ChosenForm, SubmissionForm, TakeForm
from ..models import Submission, digest
from ..tallies import count_place

OFFERED = 30


def accepting(dictionary: Dictionary) -> Dictionary:
    if not dictionary.accepts_contributions:
        raise Http404
    return dictionary


@require_safe
def contribute(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    wanted = id_in(request.GET.get("sign", ""))
    signs = dict.fromkeys([wanted, *neediest(accepting(site.require_dictionary()), OFFERED)])
    context = {
        "cards": cards_for(map(Found, signs), site.require_dictionary(), site.language),
        "tracker": tracker_files(),
        "points_consent": CONSENT[False],
        "video_consent": CONSENT[True],
        "most": MAX_TAKES,
    }
    return render(request, "learning/contribute.html", context)


class Submissions(InDictionary):
    schema = None
    parser_classes = [MultiPartParser]
    throttle_classes = [RateLimit]
    throttle_scope = "contribute"

    def post(self, request: Request, slug: str) -> Response:
        dictionary = accepting(self.dictionary())
        form = SubmissionForm(request.POST)
        if form.has_error("consent"):
            raise ClipError("no_consent", "Nothing is stored without consent.")
        count = sum(name.startswith("clip-") for name in request.FILES)
        if not form.is_valid() or not 0 < count <= MAX_TAKES:
            raise malformed(f"Send a kind, and from 1 to {MAX_TAKES} takes.")
        takes = [self.take(dictionary, number, **form.cleaned_data) for number in range(count)]
        secret = submit(dictionary, takes)
        return Response(
            {"link": request.build_absolute_uri(reverse("submission", args=[secret]))},
            status.HTTP_201_CREATED,
        )

    def take(self, dictionary: Dictionary, number: int, kind: str, consent: str) -> SubmittedTake:
        form = TakeForm(
            self.request.POST, self.request.FILES, number=number, dictionary=dictionary, kind=kind
        )
        if not form.is_valid():
            raise malformed("Each take needs a clip, and a sign of this dictionary or a word.")
        return SubmittedTake(
            kind=kind,
            clip=parse_clip(form.cleaned_data["clip"].read(MAX_BYTES + 1)),
            sign=form.cleaned_data["sign"],
            word=form.cleaned_data["word"],
            video=form.cleaned_data["video"] if consent == "video" else None,
        )


class Chosen(InDictionary):
    """Where the result that a searcher chose was."""

    schema = None
    parser_classes = [FormParser]
    throttle_classes = [RateLimit]
    throttle_scope = "learn"

    def post(self, request: Request, slug: str) -> Response:
        dictionary = accepting(self.dictionary())
        form = ChosenForm(request.POST)
        if not form.is_valid():
            raise malformed(f"place is from 0 to {MAX_PLACE}.")
        count_place(dictionary, form.cleaned_data["place"])
        return Response(status=status.HTTP_204_NO_CONTENT)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def submission(request: HttpRequest, secret: str) -> HttpResponse:
    """It works even when the dictionary is hidden, or takes no more."""
    submitted = get_object_or_404(Submission, digest=digest(secret))
    if request.method == "POST":
        withdraw_submission(submitted)
        return render(request, "learning/submission.html")
    contributions = submitted.contributions.select_related("sign").defer("clip", "figure")
    return render(
        request, "learning/submission.html", {"submission": submitted, "contributions": contributions}
    )
