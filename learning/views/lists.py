"""The learners' first page, topics, lists and printed sheets."""

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from dictionary.models import Dictionary, Reference
from dictionary.search.cards import Found, cards_for
from dictionary.search.revision_cache import RevisionCache
from dictionary.views.context import site_context
from dictionary.views.pages import page_of_cards
from recognition.storage import motion_from_bytes

from ..collections import alphabet_of, collection_in, list_collection, sign_of_the_day
from ..forms import ForgetForm, KeepForm, WordListForm
from ..key_frames import strip_of
from ..learners import COOKIE, TooMuchError, check_rate, known_learner, learner_for, mark_seen, remembering
from ..models import Item, Learner, Progress, WordList

MAX_LISTS = 100
MAX_ITEMS = 500


@RevisionCache
def topics_of(dictionary: Dictionary) -> list[tuple[int, str, int]]:
    counted = dictionary.topics.filter(signs__published=True).annotate(count=Count("signs")).order_by("name")
    return list(counted.values_list("pk", "name", "count"))


@require_http_methods(["GET", "HEAD", "POST"])
@remembering
def learn(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    learner = known_learner(request)
    if request.method == "POST" and ForgetForm(request.POST).is_valid():
        if learner:
            learner.delete()
        response = redirect("learn", slug)
        response.delete_cookie(COOKIE)
        return response
    dictionary = site.require_dictionary()
    progress = Progress.objects.filter(
        learner=learner.pk if learner else 0, sign__dictionary=dictionary, sign__published=True
    )
    counts = {
        way: (known, due)
        for way, known, due in progress.values_list("way").annotate(
            Count("pk"), due_now=Count("pk", Q(due__lte=timezone.now()))
        )
    }
    context = {
        "cards": cards_for(
            map(Found, sign_of_the_day(dictionary, timezone.localdate())), dictionary, site.language
        ),
        "ways": [(way, *counts.get(way, (0, 0))) for way in Progress.Way],
        "topics": topics_of(dictionary),
        "has_alphabet": bool(alphabet_of(dictionary)),
        "learner": learner,
        "lists": learner.lists.filter(dictionary=dictionary).select_related("dictionary") if learner else (),
    }
    return render(request, "learning/learn.html", context)


@require_safe
def topic(request: HttpRequest, slug: str, topic: str) -> HttpResponse:
    site = site_context(request, slug)
    collection = collection_in({"topic": topic}, site.require_dictionary())
    if not collection or not collection.signs:
        raise Http404
    return render(
        request,
        "learning/collection.html",
        {"collection": collection, **page_of_cards(request, site, collection.signs)},
    )


def new_list(request: HttpRequest, learner: Learner, dictionary: Dictionary, name: str) -> WordList:
    check_rate(request, "new")
    if learner.lists.count() >= MAX_LISTS:
        raise TooMuchError
    return learner.lists.create(dictionary=dictionary, name=name or _("My signs"))


def add_to(word_list: WordList, signs: list[int]) -> None:
    if word_list.items.count() + len(signs) > MAX_ITEMS:
        raise TooMuchError
    Item.objects.bulk_create(
        (Item(word_list=word_list, sign_id=sign) for sign in signs), ignore_conflicts=True
    )


@require_http_methods(["GET", "HEAD", "POST"])
@remembering
def keep(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """Choosing the lists that a sign is in."""
    site = site_context(request, slug)
    learner = known_learner(request)
    sign = get_object_or_404(site.published_signs(), pk=pk)
    dictionary = site.require_dictionary()
    lists = list(learner.lists.filter(dictionary=dictionary).select_related("dictionary")) if learner else []
    form = KeepForm(request.POST)
    if request.method == "POST" and form.is_valid():
        learner = learner_for(request)
        chosen = next((each for each in lists if each.key == form.cleaned_data["list"]), None)
        if chosen is None:
            add_to(new_list(request, learner, dictionary, form.cleaned_data["name"]), [pk])
        elif form.cleaned_data["remove"]:
            chosen.items.filter(sign=sign).delete()
        else:
            add_to(chosen, [pk])
        return redirect("keep", slug, pk)
    holding = set(Item.objects.filter(sign=sign, word_list__in=lists).values_list("word_list", flat=True))
    return render(
        request, "learning/keep.html", {"sign": sign, "lists": [(each, each.pk in holding) for each in lists]}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@remembering
def word_list(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    site = site_context(request, slug)
    learner = known_learner(request)
    shown = get_object_or_404(WordList, dictionary=site.require_dictionary(), key=key)
    mark_seen(shown.learner_id)  # a teacher's list lives for as long as the class opens it
    collection = list_collection(shown, site.require_dictionary())
    is_own = learner is not None and shown.learner_id == learner.pk
    if request.method == "POST":
        form = WordListForm(request.POST)
        if not form.is_valid():
            raise Http404
        if form.cleaned_data["copy"]:
            copy = new_list(request, learner_for(request), site.require_dictionary(), shown.name)
            add_to(copy, collection.signs)
            return redirect(copy)
        if not is_own:
            raise Http404
        if form.cleaned_data["delete"]:
            shown.delete()
            return redirect("learn", slug)
        if form.cleaned_data["remove"]:
            shown.items.filter(sign=form.cleaned_data["remove"]).delete()
        elif form.cleaned_data["name"]:
            WordList.objects.filter(pk=shown.pk).update(name=form.cleaned_data["name"])
        return redirect(shown)
    context = {
        "collection": collection,
        "is_list": True,
        "is_own": is_own,
        "link": request.build_absolute_uri(request.path),
    }
    return render(
        request, "learning/collection.html", context | page_of_cards(request, site, collection.signs)
    )


@require_safe
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    if not (collection := collection_in(request.GET, site.require_dictionary())):
        raise Http404
    cards = cards_for(map(Found, collection.signs[:MAX_ITEMS]), site.require_dictionary(), site.language)
    drawn = set(
        Reference.objects.filter(
            pk__in=[card.figure for card in cards if card.figure], figure__isnull=False
        ).values_list("pk", flat=True)
    )
    return render(
        request,
        "learning/sheet.html",
        {"collection": collection, "rows": [(card, card.figure in drawn) for card in cards]},
    )


@require_safe
@cache_control(private=True, max_age=300)
@gzip_page
def strip(request: HttpRequest, pk: int) -> HttpResponse:
    reference = get_object_or_404(Reference.objects.public(), pk=pk, figure__isnull=False)
    return HttpResponse(strip_of(motion_from_bytes(reference.figure or b"")), "image/svg+xml")
