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
from dictionary.editing.glosses import gloss_problem
from dictionary.models import Dictionary
from dictionary.search.cards import Found, cards_for
from dictionary.search.headwords import headwords_of
from dictionary.text import id_in, plain_text, tidy
from dictionary.views.context import site_context
from dictionary.views.tracker import tracker_files
from recognition.clip import MAX_BYTES, ClipError, malformed, parse_clip

from ..contributions import CONSENT, MAX_TAKES, SubmittedTake, neediest, submit, withdraw_submission
from ..models import Contribution, Submission, digest
from ..tallies import count_place

OFFERED = 30


def accepting(dictionary: Dictionary) -> Dictionary:
    if not dictionary.accepts_contributions:
        raise Http404
    return dictionary


@require_safe
def contribute(request: HttpRequest, slug: str) -> HttpResponse:
    site, wanted = site_context(request, slug), id_in(request.GET.get("sign", ""))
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
    """Each take is `clip-N`, with `sign-N` or `word-N`, and perhaps `video-N`."""

    schema = None
    parser_classes = [MultiPartParser]
    throttle_classes = [RateLimit]
    throttle_scope = "contribute"

    def post(self, request: Request, slug: str) -> Response:
        dictionary = accepting(self.dictionary())
        consent, kind = request.POST.get("consent"), request.POST.get("kind")
        if consent not in ("points", "video"):
            raise ClipError("no_consent", "Nothing is stored without consent.")
        count = sum(name.startswith("clip-") for name in request.FILES)
        if kind not in Contribution.Kind.values or not 0 < count <= MAX_TAKES:
            raise malformed(f"Send a kind, and from 1 to {MAX_TAKES} takes.")
        secret = submit(
            dictionary,
            [self.take(dictionary, kind, number, with_video=consent == "video") for number in range(count)],
        )
        return Response(
            {"link": request.build_absolute_uri(reverse("submission", args=[secret]))},
            status.HTTP_201_CREATED,
        )

    def take(self, dictionary: Dictionary, kind: str, number: int, *, with_video: bool) -> SubmittedTake:
        fields, files = self.request.POST, self.request.FILES
        sign = id_in(fields.get(f"sign-{number}", ""))
        word = tidy(plain_text(fields.get(f"word-{number}", "")))
        is_known = sign in headwords_of(dictionary)
        if f"clip-{number}" not in files or (
            gloss_problem(word) if kind == Contribution.Kind.MISSING else not is_known
        ):
            raise malformed("Each take needs a clip, and a sign of this dictionary or a word.")
        clip = parse_clip(files.getlist(f"clip-{number}")[0].read(MAX_BYTES + 1))
        return SubmittedTake(
            kind,
            clip,
            sign if is_known else None,
            "" if is_known else word,
            files.get(f"video-{number}") if with_video else None,
        )


class Chosen(InDictionary):
    """Where the result that a searcher chose was."""

    schema = None
    parser_classes = [FormParser]
    throttle_classes = [RateLimit]
    throttle_scope = "learn"

    def post(self, request: Request, slug: str) -> Response:
        dictionary = accepting(self.dictionary())
        if (place := request.POST.get("place", "")) not in map(str, range(11)):
            raise malformed("place is from 0 to 10.")
        count_place(dictionary, int(place))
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
