from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..models import Duplicate, Reference, Region, Sign, Topic, Translation
from .rights import own

NEEDS = {
    "video": _("No video"),
    "translation": _("No translation"),
    "tracking": _("Poor tracking"),
    "duplicate": _("Likely duplicate"),
}


def needing(signs: QuerySet[Sign], need: str) -> QuerySet[Sign]:
    duplicates = Duplicate.objects.unsettled()
    conditions: dict[str, Any] = {
        "video": ~Exists(Reference.objects.in_use().filter(sign=OuterRef("pk"), video__isnull=False)),
        "translation": ~Exists(Translation.objects.filter(sense__sign=OuterRef("pk"))),
        "tracking": Q(pk__in=Reference.objects.poorly_tracked().values("sign")),
        "duplicate": Q(pk__in=duplicates.values("sign")) | Q(pk__in=duplicates.values("other")),
    }
    return signs.filter(conditions.get(need, Q()))


class NeedsFilter(admin.SimpleListFilter):
    title = _("needs work")
    parameter_name = "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(NEEDS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Sign]) -> QuerySet[Sign]:
        return needing(queryset, need) if (need := self.value()) else queryset


class RegionFilter(admin.SimpleListFilter):
    title = _("region")
    parameter_name = "regions"
    model: type[Region | Topic] = Region

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        labels = own(self.model.objects.all(), request)
        if "dictionary" in request.GET:
            labels = labels.filter(dictionary__slug=request.GET["dictionary"])
        return [(name, name) for name in labels.values_list("name", flat=True).distinct()[:200]]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Sign]) -> QuerySet[Sign]:
        return queryset.filter(**{f"{self.parameter_name}__name": self.value()}) if self.value() else queryset


class TopicFilter(RegionFilter):
    title = _("topic")
    parameter_name = "topics"
    model = Topic
