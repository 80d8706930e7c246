"""The page for several signs in a row, and its two API calls."""

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import ExampleSerializer
from corpus.examples import sentence_examples, sentences_with
from dictionary.api.parsers import SmallJSONParser
from dictionary.api.serializers import ClipSerializer, ErrorSerializer, ResultSerializer, Serializer, plain
from dictionary.api.throttling import RateLimit
from dictionary.api.views import LANGUAGE, ClipView, InDictionary
from dictionary.search.by_sign import answer_for, recogniser_of
from dictionary.search.cards import Found, cards_for
from dictionary.views.context import site_context
from dictionary.views.tracker import tracker_files
from learning.collections import collection_in
from learning.learners import known_learner
from learning.views.lists import topics_of
from recognition.segmenting import signs_in

from .language_model import MAX_WORDS, model_host, sentence_for

REFUSALS = dict.fromkeys([400, 404, 413, 415, 429], ErrorSerializer)


@require_safe
def live(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    learner = known_learner(request)
    chosen = collection_in(request.GET, site.require_dictionary())
    lists = learner.lists.filter(dictionary=site.require_dictionary()) if learner else ()
    vocabularies = {f"list={each.key}": each.name for each in lists} | {
        f"topic={pk}": name for pk, name, _count in topics_of(site.require_dictionary())
    }
    context = {
        "tracker": tracker_files(),
        "vocabularies": ({chosen.query: chosen.name} if chosen else {}) | vocabularies,
        "chosen": chosen,
        "model_host": model_host(),
        "most": MAX_WORDS,
    }
    return render(request, "live.html", context)


class SegmentSerializer(Serializer):
    start = serializers.FloatField(help_text="Milliseconds, on the clip's own clock.")
    end = serializers.FloatField()
    results = ResultSerializer(many=True)


class TranscriptSerializer(Serializer):
    segments = SegmentSerializer(many=True)
    settled = serializers.FloatField(help_text="With `live`: earlier frames need not be sent again.")


class Transcribe(ClipView):
    throttle_scope = "live"

    @extend_schema(
        request=ClipSerializer,
        parameters=[
            LANGUAGE,
            OpenApiParameter("topic", description="Only the signs of the topic with this id."),
            OpenApiParameter("list", description="Only the signs of the list with this key."),
            OpenApiParameter(
                "mode",
                enum=["live", "paced"],
                description="live leaves out a sign that is not over. paced takes the clip as one sign.",
            ),
        ],
        responses={200: TranscriptSerializer} | REFUSALS,
    )
    def post(self, request: Request, slug: str) -> Response:
        """The signs in a clip of up to a minute, signed with short pauses. The clip is not stored."""
        dictionary = self.dictionary()
        mode = self.text("mode")
        if mode not in ("", "live", "paced"):
            raise ParseError("mode must be live or paced.")
        language = self.language(dictionary)
        collection = collection_in(request.query_params, dictionary)
        clip = self.clip()
        recogniser = recogniser_of(dictionary)
        bonus = (
            np.where(np.isin(recogniser.index.signs, collection.signs), 0, -np.inf) if collection else None
        )
        signs, settled = signs_in(clip, recogniser.encoder, finished=mode != "live", whole=mode == "paced")

        def clock(seconds: float) -> float:
            return round(clip.origin + seconds * 1000, 1)

        answers = [(each, answer_for(recogniser, each.vector, each.signness, bonus).found) for each in signs]
        segments = [
            {
                "start": clock(each.start),
                "end": clock(each.end),
                "results": plain(ResultSerializer, cards_for(found, dictionary, language)),
            }
            for each, found in answers
            if found
        ]
        return Response({"segments": segments, "settled": clock(settled)})


class WordsSerializer(Serializer):
    signs = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=MAX_WORDS)
    question = serializers.BooleanField(default=False)


class SentenceSerializer(Serializer):
    sentence = serializers.CharField()
    method = serializers.ChoiceField(
        ["model", "words"], help_text="words: the words in order, and no sentence."
    )
    examples = ExampleSerializer(many=True, help_text="With words: corpus sentences that have these signs.")


class MakeSentence(InDictionary):
    parser_classes = [SmallJSONParser]
    throttle_classes = [RateLimit]
    throttle_scope = "sentence"

    @extend_schema(
        request=WordsSerializer, parameters=[LANGUAGE], responses={200: SentenceSerializer} | REFUSALS
    )
    def post(self, request: Request, slug: str) -> Response:
        """A sentence from signs. Only their words go to the language model, if the site has one."""
        dictionary = self.dictionary()
        asked = WordsSerializer(data=request.data)
        if not asked.is_valid():
            raise ParseError(
                f"Send signs, a list of 1 to {MAX_WORDS} ids, and optionally question, true or false."
            )
        language = self.language(dictionary)
        signs = asked.validated_data["signs"]
        cards = cards_for(map(Found, signs), dictionary, language)
        if len(cards) < len(signs):
            raise ParseError("One of the signs is not in this dictionary.")
        sentence, method = sentence_for(
            [card.title for card in cards], language, question=asked.validated_data["question"]
        )
        examples = (
            sentence_examples(sentences_with(signs), dictionary, language, "") if method == "words" else []
        )
        return Response(
            SentenceSerializer({"sentence": sentence, "method": method, "examples": examples}).data
        )
