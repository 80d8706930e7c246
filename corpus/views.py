from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from dictionary.editing.entries import Words
from dictionary.models import Sign
from dictionary.search.by_word import MAX_QUERY, word_index_of
from dictionary.search.cards import senses_of
from dictionary.text import plain_text
from dictionary.videos.frames import Span
from dictionary.videos.responses import video_response
from dictionary.views.context import SiteContext, site_context

from .examples import find_sentences, sentence_examples
from .models import Occurrence, Recording, Sentence
from .usage import OTHER, usage_of
from .visibility import Footage

INLINE = 2
PAGE_SIZE = 6


def senses_with_examples(site: SiteContext, sign: Sign, senses: dict[int, Words]) -> dict[str, Any]:
    """For the entry page."""
    usage = usage_of(sign, senses)
    chosen = [(number, pk) for number, occurrences in usage.by_sense.items() for pk in occurrences[:INLINE]]
    examples = usage.examples(chosen, site.language)

    def group(number: int, words: Words) -> dict[str, Any]:
        shown = [example for example in examples if (example.sense or OTHER) == number]
        more = len(usage.by_sense.get(number, ())) - len(shown)
        return {"number": number, "words": words, "examples": shown, "more": more, "next": len(shown)}

    return {
        "usage": usage,
        "senses": [group(*each) for each in enumerate(senses.values(), 1)],
        "other": group(OTHER, {}),
    }


@require_safe
def more_examples(request: HttpRequest, slug: str, pk: int, sense: int, start: int) -> HttpResponse:
    site = site_context(request, slug)
    sign = get_object_or_404(site.published_signs(), pk=pk)
    usage = usage_of(sign, senses_of(sign, site.language))
    if not (rest := usage.by_sense.get(sense, [])[start:]):
        raise Http404
    examples = usage.examples([(sense, each) for each in rest[:PAGE_SIZE]], site.language)
    group = {"number": sense, "examples": examples, "more": len(rest[PAGE_SIZE:]), "next": start + PAGE_SIZE}
    return render(request, "corpus/more_examples.html", {"sign": sign, "group": group})


def page_of_sentences(
    site: SiteContext, query: str, signer: str = "", number: str | None = None
) -> dict[str, Any]:
    signs = list(word_index_of(site.require_dictionary()).exact(query)) if query else []
    found = find_sentences(site.require_dictionary(), query, signs, signer).select_related("recording")
    page = Paginator(found, PAGE_SIZE).get_page(number)
    return {
        "page": page,
        "examples": sentence_examples(list(page), site.require_dictionary(), site.language, query),
        "signs": signs,
    }


@require_safe
def examples(request: HttpRequest, slug: str) -> HttpResponse:
    site = site_context(request, slug)
    query, signer = (plain_text(request.GET.get(name, ""))[:MAX_QUERY] for name in ("q", "signer"))
    signers = (
        site.require_dictionary().recordings.filter(published=True).exclude(signer="").order_by("signer")
    )
    context = {
        "query": query,
        "signer": signer,
        "signers": signers.values_list("signer", flat=True).distinct(),
        **page_of_sentences(site, query, signer, request.GET.get("page")),
    }
    return render(request, "corpus/examples.html", context)


@require_safe
def recording_video(request: HttpRequest, pk: str, part: str) -> HttpResponseBase:
    recording = get_object_or_404(Recording.objects.select_related("video", "dictionary"), pk=pk)
    return video_response(
        request, recording.video, part, public=is_public(recording) and recording.whole_video
    )


@require_safe
def sentence_video(request: HttpRequest, pk: str, part: str) -> HttpResponseBase:
    sentence = get_object_or_404(Sentence.objects.public(), pk=pk)
    return stretch_response(request, sentence.recording, (sentence.start, sentence.end), part)


@require_safe
def example_video(request: HttpRequest, pk: str, part: str) -> HttpResponseBase:
    occurrence = get_object_or_404(Occurrence.objects.public(), pk=pk, sign__published=True)
    return stretch_response(request, occurrence.recording, occurrence.shown_span, part)


def is_public(recording: Recording) -> bool:
    return recording.published and recording.dictionary.published


def stretch_response(request: HttpRequest, recording: Recording, span: Span, part: str) -> HttpResponseBase:
    stretch = Footage([recording]).stretch(recording, span)
    if stretch is None:
        raise Http404
    return video_response(request, recording.video, part, public=is_public(recording), span=stretch)
