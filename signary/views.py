"""The pages that bring the apps together."""

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from dictionary.cards import cards_for, senses_of
from dictionary.figures import players_for
from dictionary.sign_search import similar_signs
from dictionary.tracker import tracker_files
from dictionary.visit import visit_of


@require_safe
def home(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    visit = visit_of(request, slug)
    if visit.dictionary is None:
        return render(request, "no_dictionary.html")
    context = {"tracker": tracker_files(), "sign_count": visit.dictionary.signs.published().count()}
    return render(request, "home.html", context)


@require_safe
def entry(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit = visit_of(request, slug)
    sign = get_object_or_404(visit.signs, pk=pk)
    relations = sign.related_signs()
    similar = similar_signs(visit.chosen, sign, related=[other for _kind, other in relations])
    context = {
        "sign": sign,
        "senses": senses_of(sign, visit.language),
        "relations": relations,
        "similar": cards_for(similar, visit.chosen, visit.language),
        **players_for(sign, request.GET.get("figure", "")),
    }
    return render(request, "entry.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")
