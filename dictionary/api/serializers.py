from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework import serializers

from recognition.clip import MAX_FRAMES, MAX_SIDE
from recognition.form.vocabulary import HAND_UNITS, UNITS
from recognition.landmarks import FULL_POSE_POINTS, HAND_POINTS, POSE_POINTS

from ..display.form_labels import form_json
from ..display.player import showable
from ..models import Dictionary, Relation, Sign
from ..references.encoders import encoder_of
from ..search.by_form import form_index_of
from ..search.cards import Card, senses_of

Serializer = serializers.Serializer[Any]


def points_field(fewest: int, most: int) -> serializers.ListField:
    point = serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=3, allow_null=True)
    return serializers.ListField(
        child=point, min_length=fewest, max_length=most, allow_null=True, required=False
    )


class FrameSerializer(Serializer):
    t = serializers.FloatField(help_text="Milliseconds; increases from frame to frame.")
    pose = points_field(POSE_POINTS, FULL_POSE_POINTS)
    left_hand = points_field(HAND_POINTS, HAND_POINTS)
    right_hand = points_field(HAND_POINTS, HAND_POINTS)


class ClipSerializer(Serializer):
    """MediaPipe landmarks from an unmirrored picture. Left and right are the signer's own."""

    width = serializers.FloatField(min_value=1, max_value=MAX_SIDE)
    height = serializers.FloatField(min_value=1, max_value=MAX_SIDE)
    frames = serializers.ListField(child=FrameSerializer(), min_length=1, max_length=MAX_FRAMES)


class ErrorSerializer(Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()


class CardSerializer(Serializer):
    id = serializers.IntegerField()
    gloss = serializers.CharField()
    translations = serializers.ListField(child=serializers.CharField())
    url = serializers.CharField(help_text="The path of the sign's page.")


class ResultSerializer(CardSerializer):
    confidence = serializers.FloatField(help_text="The chance that this is the sign, from 0 to 1.")


def plain(serializer: type[CardSerializer], cards: list[Card]) -> list[dict[str, object]]:
    """A card's values need no converting, and running a serializer would add a tenth to a search."""
    return [{name: getattr(card, name) for name in serializer._declared_fields} for card in cards]


class HandSerializer(Serializer):
    start = serializers.DictField(child=serializers.CharField(), help_text=", ".join(HAND_UNITS))
    end = serializers.DictField(child=serializers.CharField())


class FormSerializer(Serializer):
    hands = serializers.IntegerField(min_value=1, max_value=2, allow_null=True)
    area = serializers.ChoiceField(UNITS["area"].names, allow_null=True)
    handshape = serializers.ChoiceField(UNITS["handshape"].names, allow_null=True)
    movement = serializers.ChoiceField(UNITS["movement"].names, allow_null=True)
    active = HandSerializer(allow_null=True)
    passive = HandSerializer(allow_null=True)
    transcription = serializers.CharField()
    computed = serializers.BooleanField(help_text="False once a linguist has confirmed all of it.")


class AnswerSerializer(Serializer):
    form = FormSerializer(help_text="The clip's own.")
    match = serializers.BooleanField(help_text="False when none of the results is likely.")
    results = ResultSerializer(many=True)


class DictionarySerializer(serializers.ModelSerializer[Dictionary]):
    written_languages = serializers.ListField(child=serializers.CharField(), source="languages")
    sign_count = serializers.SerializerMethodField()
    sentence_count = serializers.SerializerMethodField()
    encoder = serializers.SerializerMethodField()
    landmarks = serializers.SerializerMethodField()

    class Meta:
        model = Dictionary
        fields = [
            "slug",
            "name",
            "iso_code",
            "written_languages",
            "credit",
            "sign_count",
            "sentence_count",
            "encoder",
            "landmarks",
        ]

    def get_sign_count(self, dictionary: Dictionary) -> int:
        return dictionary.signs.published().count()

    def get_sentence_count(self, dictionary: Dictionary) -> int:
        return dictionary.recordings.filter(published=True, sentences__hidden=False).count()

    def get_encoder(self, dictionary: Dictionary) -> str:
        return encoder_of(dictionary).id

    def get_landmarks(self, dictionary: Dictionary) -> dict[str, int]:
        return {"pose": POSE_POINTS, "left_hand": HAND_POINTS, "right_hand": HAND_POINTS}


class VideoSerializer(Serializer):
    url = serializers.CharField(source="video_url")
    poster = serializers.CharField(source="poster_url")
    source = serializers.CharField()  # type: ignore[assignment]
    licence = serializers.CharField()


class EntrySerializer(CardSerializer):
    senses = serializers.SerializerMethodField(help_text="For each sense, its words by language.")
    relations = serializers.SerializerMethodField()
    figures = serializers.SerializerMethodField()
    videos = serializers.SerializerMethodField()
    form = serializers.SerializerMethodField()
    regions = serializers.SerializerMethodField()
    topics = serializers.SerializerMethodField()
    notes = serializers.SerializerMethodField(help_text="Empty unless the dictionary makes them public.")
    columns = serializers.SerializerMethodField(help_text="Imported columns that have been made public.")

    @property
    def sign(self) -> Sign:
        sign: Sign = self.context["sign"]
        return sign

    def get_senses(self, card: object) -> list[dict[str, dict[str, list[str]]]]:
        return [{"translations": words} for words in senses_of(self.sign, self.context["language"]).values()]

    @extend_schema_field(FormSerializer(allow_null=True))
    def get_form(self, card: object) -> Any:
        return form_json(*form_index_of(self.sign.dictionary).form(self.sign.pk))

    def get_regions(self, card: object) -> list[str]:
        return [region.name for region in self.sign.regions.all()]

    def get_topics(self, card: object) -> list[str]:
        return [topic.name for topic in self.sign.topics.all()]

    def get_notes(self, card: object) -> str:
        return self.sign.public_notes

    def get_columns(self, card: object) -> dict[str, str]:
        return self.sign.public_columns()

    @extend_schema_field(VideoSerializer(many=True))
    def get_videos(self, card: object) -> Any:
        return VideoSerializer(
            showable().filter(sign=self.sign, video__isnull=False).defer("figure"), many=True
        ).data

    @extend_schema_field(
        inline_serializer(
            "Relation",
            {
                "kind": serializers.ChoiceField(Relation.Kind.values),
                "id": serializers.IntegerField(),
                "gloss": serializers.CharField(),
            },
            many=True,
        )
    )
    def get_relations(self, card: object) -> list[dict[str, object]]:
        return [
            {"kind": kind.value, "id": other.pk, "gloss": other.gloss}
            for kind, other in self.sign.related_signs()
        ]

    @extend_schema_field(
        inline_serializer(
            "Figure", {"url": serializers.CharField(), "computed": serializers.BooleanField()}, many=True
        )
    )
    def get_figures(self, card: object) -> list[dict[str, object]]:
        figures = showable().filter(sign=self.sign, figure__isnull=False).values_list("pk", "computed")
        return [{"url": reverse("figure", args=[pk]), "computed": computed} for pk, computed in figures]
