"""Trying a sign, and the two quizzes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from dictionary.api.serializers import ClipSerializer, ErrorSerializer, Serializer
from dictionary.api.views import ClipView
from dictionary.display.player import showable
from dictionary.search.by_word import word_index_of
from dictionary.search.cards import Found, cards_for
from dictionary.text import id_in
from dictionary.views.context import site_context, written_language
from dictionary.views.tracker import tracker_files
from recognition.practice import PARAMETERS
from recognition.storage import motion_from_bytes

from ..attempts import ghost_of, judge, side_by_side
from ..collections import collection_in
from ..forms import QuizForm
from ..learners import TooMuchError, known_learner, learner_for, remembering
from ..models import Progress
from ..quizzes import next_question, options_for, review


class AttemptSerializer(Serializer):
    passed = serializers.BooleanField()
    score = serializers.FloatField(help_text="From 0 to 1. It passes from 0.6.")
    feedback = serializers.ChoiceField(
        PARAMETERS, allow_null=True, help_text="The one thing to fix, if there is one."
    )


class AttemptView(ClipView):
    @extend_schema(
        request=ClipSerializer,
        responses={200: AttemptSerializer} | dict.fromkeys([400, 404, 413, 415, 429], ErrorSerializer),
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Whether a clip is this sign. The clip is not stored."""
        dictionary = self.dictionary()
        get_object_or_404(dictionary.signs.published(), pk=pk)
        return Response(AttemptSerializer(judge(dictionary, [pk], self.clip())).data)


class AttemptResult(ClipView):
    """The API's verdict, as the part of the page that shows it. In a quiz it also counts as a review."""

    schema = None

    def post(self, request: Request, slug: str, pk: int) -> HttpResponse:
        dictionary = self.dictionary()
        is_quiz = "quiz" in request.query_params
        if not (cards := cards_for([Found(pk)], dictionary, written_language(request, dictionary))):
            raise Http404
        # The quiz shows only a word, so any sign for that word is right.
        attempt = judge(
            dictionary,
            [pk, *(word_index_of(dictionary).exact(cards[0].title) if is_quiz else ())],
            self.clip(),
        )
        if is_quiz:
            try:
                review(learner_for(request), pk, Progress.Way.SIGN, knew_it=attempt.passed)
            except TooMuchError:
                raise Throttled from None
        return HttpResponse(
            render_to_string("learning/attempt.html", {"attempt": attempt, **side_by_side(attempt)})
        )


@require_safe
def try_it(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    site = site_context(request, slug)
    sign = get_object_or_404(site.published_signs(), pk=pk)
    drawn = showable().filter(sign=sign, figure__isnull=False)
    wanted = request.GET.get("figure", "")
    reference = (drawn.filter(pk=id_in(wanted)).first() if wanted else None) or drawn.first()
    if not reference or not reference.figure:
        raise Http404
    [card] = cards_for([Found(pk, (reference.pk,))], site.require_dictionary(), site.language)
    context = {
        "card": card,
        "ghost": ghost_of(motion_from_bytes(reference.figure)),
        "tracker": tracker_files(),
    }
    return render(request, "learning/try_it.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@remembering
def quiz(request: HttpRequest, slug: str, way: str) -> HttpResponse:
    site = site_context(request, slug)
    dictionary = site.require_dictionary()
    collection = collection_in(request.GET, dictionary)
    if way not in Progress.Way.values:
        raise Http404
    context: dict[str, object] = {
        "collection": collection,
        "way": Progress.Way(way),
        "next": request.get_full_path(),
    }
    if request.method == "POST":
        form = QuizForm(request.POST)
        if not form.is_valid():
            raise Http404
        sign = get_object_or_404(site.published_signs(), pk=form.cleaned_data["sign"])
        knew_it = way == Progress.Way.READ and form.cleaned_data["answer"] == str(sign.pk)
        review(learner_for(request), sign.pk, way, knew_it=knew_it)
        context |= {"cards": cards_for([Found(sign.pk)], dictionary, site.language), "knew_it": knew_it}
        return render(request, "learning/solution.html", context)
    question = next_question(dictionary, known_learner(request), way, collection)
    if not isinstance(question, int):
        return render(request, "learning/quiz_done.html", context | {"due": question})
    context["card"] = cards_for([Found(question)], dictionary, site.language)[0]
    if way == Progress.Way.SIGN:
        return render(request, "learning/quiz_sign.html", context | {"tracker": tracker_files()})
    options = options_for(
        dictionary, get_object_or_404(site.published_signs(), pk=question), site.language, collection
    )
    return render(
        request,
        "learning/quiz_read.html",
        context | {"options": cards_for(map(Found, options), dictionary, site.language)},
    )
