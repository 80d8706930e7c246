from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dictionary.api.serializers import ErrorSerializer, Serializer
from dictionary.api.views import LANGUAGE, InDictionary
from dictionary.search.by_word import word_index_of
from dictionary.search.cards import senses_of

from .examples import find_sentences, sentence_examples
from .usage import usage_of


class GlossSerializer(Serializer):
    gloss = serializers.CharField()
    sign = serializers.IntegerField(
        allow_null=True, help_text="Null for a depiction, a gesture or an unknown gloss."
    )
    start = serializers.FloatField(
        allow_null=True, help_text="Seconds into the video; null if the corpus has no times."
    )
    end = serializers.FloatField(allow_null=True)


class ExampleSerializer(Serializer):
    translations = serializers.DictField(child=serializers.CharField(), help_text="By language.")
    sense = serializers.IntegerField(
        allow_null=True, help_text="Which of the entry's senses it shows, from 1."
    )
    glosses = GlossSerializer(many=True)
    video = serializers.CharField(
        allow_blank=True,
        help_text="A path, to this example alone or to its whole recording. Empty if it has no video.",
    )
    start = serializers.FloatField(help_text="Seconds into the video.")
    end = serializers.FloatField(allow_null=True, help_text="Null is the video's end.")
    signer = serializers.CharField(source="recording.signer", allow_blank=True)
    credit = serializers.CharField(source="recording.credit", allow_blank=True)


RESPONSES: dict[int, Any] = {200: ExampleSerializer(many=True)} | dict.fromkeys([400, 404], ErrorSerializer)


class SignExamples(InDictionary):
    @extend_schema(parameters=[LANGUAGE], responses=RESPONSES)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """A sign's corpus examples, sense by sense."""
        dictionary = self.dictionary()
        language = self.language(dictionary)
        sign = get_object_or_404(dictionary.signs.published(), pk=pk)
        usage = usage_of(sign, senses_of(sign, language))
        chosen = self.paginate_queryset(
            [(sense, each) for sense, ids in usage.by_sense.items() for each in ids]
        )
        return self.get_paginated_response(
            ExampleSerializer(usage.examples(list(chosen or ()), language), many=True).data
        )


class Examples(InDictionary):
    @extend_schema(
        parameters=[
            OpenApiParameter("q", description="A word or a gloss."),
            OpenApiParameter("signer"),
            LANGUAGE,
        ],
        responses=RESPONSES,
    )
    def get(self, request: Request, slug: str) -> Response:
        """The corpus's sentences."""
        dictionary = self.dictionary()
        query = self.text("q")
        signs = list(word_index_of(dictionary).exact(query))
        found = find_sentences(dictionary, query, signs, self.text("signer")).select_related("recording")
        examples = sentence_examples(
            list(self.paginate_queryset(found) or ()), dictionary, self.language(dictionary), query
        )
        return self.get_paginated_response(ExampleSerializer(examples, many=True).data)
