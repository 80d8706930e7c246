"""Which dictionary and written language a visitor is using."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language_info

from ..models import Dictionary, Site
from ..models.lexicon import SignQuerySet

DICTIONARY_COOKIE = "dictionary"
LANGUAGE_COOKIE = "written_language"
META_KEY = "signary.site"


@dataclass(frozen=True)
class SiteContext:
    settings: Site
    dictionaries: list[Dictionary]
    dictionary: Dictionary | None  # None where none is published
    language: str

    def require_dictionary(self) -> Dictionary:
        if self.dictionary is None:
            raise Http404
        return self.dictionary

    def published_signs(self) -> SignQuerySet:
        return self.require_dictionary().signs.published()

    @cached_property
    def has_corpus(self) -> bool:
        return self.dictionary is not None and self.dictionary.recordings.filter(published=True).exists()

    @property
    def languages(self) -> list[tuple[str, str]]:
        codes = self.dictionary.languages if self.dictionary else []
        return [(code, language_name(code)) for code in codes]

    @property
    def language_name(self) -> str:
        return language_name(self.language)


def language_name(code: str) -> str:
    """In the language itself, which is how its readers look for it."""
    try:
        return get_language_info(code)["name_local"]
    except KeyError:
        return code


def site_context(request: HttpRequest, slug: str | None = None) -> SiteContext:
    settings = Site.current()
    dictionaries = list(Dictionary.objects.published())
    by_slug = {dictionary.slug: dictionary for dictionary in dictionaries}
    if slug is not None and slug not in by_slug:
        raise Http404
    default = min(dictionaries, key=lambda each: each.pk != settings.default_dictionary_id, default=None)
    dictionary = by_slug.get(slug or request.COOKIES.get(DICTIONARY_COOKIE, ""), default)
    language = written_language(request, dictionary) if dictionary else ""
    site = SiteContext(settings, dictionaries, dictionary, language)
    request.META[META_KEY] = site
    return site


def written_language(request: HttpRequest, dictionary: Dictionary) -> str:
    remembered = request.COOKIES.get(LANGUAGE_COOKIE, "")
    return remembered if remembered in dictionary.languages else dictionary.languages[0]


def context_processor(request: HttpRequest) -> dict[str, object]:
    return {"site": SimpleLazyObject(lambda: request.META.get(META_KEY) or site_context(request))}
