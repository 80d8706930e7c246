from copy import copy
from functools import lru_cache
from typing import Any

from django.db import connection
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.generics import GenericAPIView, ListAPIView, RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from recognition.clip import Clip, ClipError
from recognition.form.vocabulary import SLOTS

from ..display.form_labels import form_json
from ..models import Dictionary
from ..search.by_form import choices_in, find_signs
from ..search.by_sign import search_by_sign
from ..search.by_word import MAX_QUERY, all_signs
from ..search.cards import Found, cards_for
from ..text import CONTROL_CHARACTERS
from . import serializers
from .parsers import ClipParser
from .throttling import RateLimit

LANGUAGE = OpenApiParameter(
    "language", description="The translations' language. The default is the dictionary's first."
)
FORM = [
    OpenApiParameter(name, enum=slot.unit.names, description="Signs of this form come first.")
    for name, slot in SLOTS.items()
]


class DictionaryList(ListAPIView[Dictionary]):
    queryset = Dictionary.objects.published().select_related("tuned_encoder")
    serializer_class = serializers.DictionarySerializer
    pagination_class = None


@extend_schema(
    responses={200: serializers.DictionarySerializer} | dict.fromkeys([400, 404], serializers.ErrorSerializer)
)
class DictionaryDetail(RetrieveAPIView[Dictionary]):
    queryset = Dictionary.objects.published()
    serializer_class = serializers.DictionarySerializer
    lookup_field = "slug"


@lru_cache(maxsize=64)
def dictionary_in(row: tuple[Any, ...]) -> Dictionary:
    """Every search needs one, and the ORM would take a tenth of its time. A changed row is a new key."""
    return get_object_or_404(Dictionary, pk=row[0])


class InDictionary(GenericAPIView[Any]):
    def dictionary(self) -> Dictionary:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT id, * FROM dictionary_dictionary WHERE published AND slug = %s", [self.kwargs["slug"]]
            )
            if (row := cursor.fetchone()) is None:
                raise NotFound("There is no such dictionary.")
        return copy(dictionary_in(row))

    def language(self, dictionary: Dictionary) -> str:
        language = self.request.query_params.get("language", dictionary.languages[0]).lower()
        if language not in dictionary.languages:
            raise ParseError(f"language must be one of {', '.join(dictionary.languages)}.")
        return language

    def text(self, parameter: str) -> str:
        text = self.request.query_params.get(parameter, "").strip()
        if len(text) > MAX_QUERY:
            raise ParseError(f"{parameter} is longer than {MAX_QUERY} characters.")
        return CONTROL_CHARACTERS.sub("\ufffd", text)


class ClipView(InDictionary):
    parser_classes = [ClipParser]
    throttle_classes = [RateLimit]
    throttle_scope = "search"

    def clip(self) -> Clip:
        clip: object = self.request.data
        if not isinstance(clip, Clip):
            raise ClipError("empty", "The request has no clip. Send it as JSON, with a Content-Length.")
        return clip


class Search(ClipView):
    @extend_schema(
        request=serializers.ClipSerializer,
        parameters=[LANGUAGE, *FORM],
        responses={200: serializers.AnswerSerializer}
        | dict.fromkeys([400, 404, 413, 415, 429], serializers.ErrorSerializer),
    )
    def post(self, request: Request, slug: str) -> Response:
        """The ten signs that are closest to a clip, the best first. The clip is not stored."""
        dictionary = self.dictionary()
        choices = choices_in(request.query_params)
        search = search_by_sign(dictionary, self.clip(), choices, self.language(dictionary))
        form = search.describe()
        return Response(
            {
                "match": search.match,
                "results": serializers.plain(serializers.ResultSerializer, search.cards),
                "form": form_json(form, computed=form),
            }
        )


class SignList(InDictionary):
    @extend_schema(
        operation_id="dictionaries_signs_list",
        parameters=[
            OpenApiParameter(
                "q",
                description="A word, a gloss or a transcription. With no parameter, every sign from A to Z.",
            ),
            LANGUAGE,
            *FORM,
        ],
        responses={200: serializers.CardSerializer(many=True)}
        | dict.fromkeys([400, 404], serializers.ErrorSerializer),
    )
    def get(self, request: Request, slug: str) -> Response:
        """Search by a written word, or by form."""
        dictionary = self.dictionary()
        language = self.language(dictionary)
        query = self.text("q")
        choices = choices_in(request.query_params)
        signs = (
            find_signs(dictionary, query, choices) if query or choices else all_signs(dictionary, language)
        )
        cards = cards_for(map(Found, self.paginate_queryset(signs) or ()), dictionary, language)
        return self.get_paginated_response(serializers.plain(serializers.CardSerializer, cards))


class SignDetail(InDictionary):
    @extend_schema(
        parameters=[LANGUAGE],
        responses={200: serializers.EntrySerializer} | dict.fromkeys([400, 404], serializers.ErrorSerializer),
    )
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """One sign's entry."""
        dictionary = self.dictionary()
        language = self.language(dictionary)
        sign = get_object_or_404(dictionary.signs.published(), pk=pk)
        cards = cards_for([Found(pk)], dictionary, language)
        if not cards:
            raise Http404
        return Response(
            serializers.EntrySerializer(cards[0], context={"sign": sign, "language": language}).data
        )
