from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from rest_framework.request import Request

from recognition.figures.body import figure_of

from ..api.views import ClipView
from ..display.figure import draw
from ..display.player import drawing_of
from ..lexicon_files.exporter import vocabulary_of
from ..models import Dictionary, Reference, Video
from ..search.by_form import choices_in
from ..search.by_sign import search_by_sign
from ..search.by_word import alphabets_of
from ..search.cards import Found, cards_for, entry_url
from ..search.revision_cache import RevisionCache
from ..videos.responses import video_response
from .context import DICTIONARY_COOKIE, LANGUAGE_COOKIE, SiteContext, site_context, written_language

PAGE_SIZE = 24
YEAR = 365 * 24 * 3600


class SignResults(ClipView):
    """The API's search, answered with the part of the page that shows it."""

    schema = None

    def post(self, request: Request, slug: str) -> HttpResponse:
        dictionary = self.dictionary()
        choices = choices_in(request.query_params)
        search = search_by_sign(dictionary, self.clip(), choices, written_language(request, dictionary))
        context = {
            "match": search.match,
            "asks_for_sign": dictionary.accepts_contributions,
            "cards": search.cards,
            "attempt": draw(figure_of(search.motion), "attempt"),
        }
        return HttpResponse(render_to_string("dictionary/sign_results.html", context))


def page_of_cards(request: HttpRequest, site: SiteContext, signs: list[int]) -> dict[str, object]:
    page = Paginator(signs, PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "cards": cards_for(map(Found, page), site.require_dictionary(), site.language)}


@require_safe
@gzip_page
def vocabulary(request: HttpRequest, slug: str) -> HttpResponse:
    """The address that ELAN reads each time it opens a file."""
    dictionary = site_context(request, slug).require_dictionary()
    origin = request.build_absolute_uri("/").encode()
    link = b'TYPE="resource_url" VALUE="'
    return HttpResponse(live_vocabulary(dictionary).replace(link + b"/", link + origin), "application/xml")


@RevisionCache
def live_vocabulary(dictionary: Dictionary) -> bytes:
    return vocabulary_of(dictionary, lambda sign, _entry: entry_url(dictionary.slug, sign))


@require_safe
def browse(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    initials = alphabets_of(site.require_dictionary()).get(site.language, {})
    letter = request.GET.get("letter", "").upper() or next(iter(initials), "")
    context = {
        "initials": list(initials),
        "letter": letter,
        **page_of_cards(request, site, initials.get(letter, [])),
    }
    return render(request, "dictionary/browse.html", context)


@require_safe
@cache_control(private=True, max_age=300)
@gzip_page
@conditional_page
def figure(request: HttpRequest, pk: int) -> HttpResponse:
    drawn = Reference.objects.filter(pk=pk, figure__isnull=False)
    reference = drawn.public().first() or get_object_or_404(
        drawn, sign__dictionary__in=Dictionary.objects.edited_by(request.user)
    )
    drawing = drawing_of(reference, still="still" in request.GET)
    return HttpResponse(drawing, content_type="image/svg+xml")


@require_safe
def reference_video(request: HttpRequest, pk: str, part: str) -> HttpResponseBase:
    reference = Reference.objects.filter(pk=pk)
    video = Video.objects.filter(references__in=reference).first()
    return video_response(request, video, part, public=reference.public().exists())


@require_safe
def switch(request: HttpRequest) -> HttpResponse:
    """Remember a dictionary and the languages. The page stays if the dictionary does."""
    dictionary = site_context(request, request.GET.get("dictionary")).require_dictionary()
    home = reverse("dictionary", args=[dictionary.slug])
    page = request.GET.get("next", "")
    stays = page.startswith(home) and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    response = redirect(page if stays else home)
    response.set_cookie(DICTIONARY_COOKIE, dictionary.slug, max_age=YEAR, samesite="Lax")
    if (interface := request.GET.get("interface", "")) in dict(settings.LANGUAGES):
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, interface, max_age=YEAR, samesite="Lax")
    if (language := request.GET.get("language", "")) in dictionary.languages:
        response.set_cookie(LANGUAGE_COOKIE, language, max_age=YEAR, samesite="Lax")
    return response
