from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from recognition.form.transcription import TranscriptionError

from ..display.form_icons import sprite
from ..display.form_labels import picker
from ..search.by_form import choices_in, find_signs
from .context import site_context
from .pages import YEAR, page_of_cards


@require_safe
def by_form(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    try:
        choices = choices_in(request.GET)
        status = 200
    except TranscriptionError:
        choices = {}
        status = 400
    context = {"questions": picker(choices), "choices": choices, "is_unknown": status != 200}
    if choices:
        context |= page_of_cards(request, site, find_signs(site.require_dictionary(), "", choices))
    return render(request, "dictionary/by_form.html", context, status=status)


@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
@gzip_page
def pictures(request: HttpRequest, version: str) -> HttpResponse:
    return HttpResponse(sprite(), "image/svg+xml")
