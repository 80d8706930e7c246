"""The pages that bring the apps together."""

from django.core.files.storage import default_storage
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django.views.defaults import page_not_found

from corpus.views import page_of_sentences, senses_with_examples
from dictionary.api.throttling import client_of, count_request
from dictionary.display.form_labels import picker, shown_form
from dictionary.display.player import players_for
from dictionary.models import Dictionary, Sign
from dictionary.search.by_form import find_signs, form_index_of
from dictionary.search.by_sign import recogniser_of, similar_signs
from dictionary.search.by_word import MAX_QUERY, word_index_of
from dictionary.search.cards import cards_for, senses_of
from dictionary.text import plain_text
from dictionary.views.context import site_context
from dictionary.views.pages import page_of_cards
from dictionary.views.tracker import tracker_files
from learning.contributions import CONSENT
from learning.tallies import count_word, is_in_vain
from recognition.form.transcription import TranscriptionError
from recognition.form.vocabulary import SLOTS


@require_safe
def home(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    site = site_context(request, slug)
    if site.dictionary is None:
        return render(request, "no_dictionary.html")
    choices = {
        name: value
        for name, slot in SLOTS.items()
        if (value := request.GET.get(name, "")) in slot.unit.values
    }
    context = {
        "tracker": tracker_files(),
        "sign_count": site.published_signs().count(),
        "questions": picker(choices),
        "choices": choices,
        "consent": CONSENT[False],
    }
    return render(request, "home.html", context)


@require_safe
def entry(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    site = site_context(request, slug)
    sign = site.published_signs().filter(pk=pk).first()
    if sign is None:
        merged = Sign.with_deleted.filter(dictionary=site.require_dictionary(), merged_into__published=True)
        return redirect("entry", slug, get_object_or_404(merged, pk=pk).merged_into_id)
    relations = sign.related_signs()
    similar = similar_signs(site.require_dictionary(), sign, related=[other for _kind, other in relations])
    context = {
        "sign": sign,
        **senses_with_examples(site, sign, senses_of(sign, site.language)),
        "relations": relations,
        "form": shown_form(*form_index_of(site.require_dictionary()).form(sign.pk)),
        "similar": cards_for(similar, site.require_dictionary(), site.language),
        **players_for(sign, request.GET.get("figure", "")),
    }
    return render(request, "entry.html", context)


@require_safe
def words(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    query = plain_text(request.GET.get("q", ""))
    if not query:
        return redirect("browse", slug)
    if len(query) > MAX_QUERY:
        return render(request, "words.html", {"query": query[:MAX_QUERY], "too_long": True}, status=400)
    try:
        signs = find_signs(site.require_dictionary(), query, {})
    except TranscriptionError:
        signs = []
    context = {"query": query, **page_of_cards(request, site, signs)}
    is_counted = (
        site.require_dictionary().accepts_contributions
        and "page" not in request.GET
        and is_in_vain(site.require_dictionary(), query)
    )
    # A count of its own, or a classroom's searches would use up its lists.
    if is_counted and not count_request("new", f"words {client_of(request)}"):
        count_word(site.require_dictionary(), query)
    if site.has_corpus:
        context["sentences"] = page_of_sentences(site, query)
    return render(request, "words.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "not_found", "detail": "The API has no such address."}, status=404)
    return page_not_found(request, exception)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    """Whether to send this node visitors: it reaches the storage too, and its indexes are built."""
    try:
        if check := getattr(default_storage, "check", None):
            check()
    except Exception:  # boto's, which only a site with a bucket can import
        return HttpResponse("The storage does not answer.", content_type="text/plain", status=503)
    prepare_indexes()
    return HttpResponse("ready", content_type="text/plain")


def prepare_indexes() -> None:
    for dictionary in Dictionary.objects.published():
        for index_of in (recogniser_of, word_index_of, form_index_of):
            index_of(dictionary)
