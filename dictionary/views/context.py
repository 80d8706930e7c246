"""Which dictionary and written language a visitor is using."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language_info

from ..models import Dictionary, Site
from ..models.lexicon import SignQuerySet

DICTIONARY_COOKIE, LANGUAGE_COOKIE = "dictionary", "written_language"


@dataclass(frozen=True)
class Visit:
    site: Site
    dictionaries: list[Dictionary]
    dictionary: Dictionary | None
    language: str

    @property
    def chosen(self) -> Dictionary:
        if self.dictionary is None:
            raise Http404
        return self.dictionary

    @property
    def signs(self) -> SignQuerySet:
        return self.chosen.signs.published()

    @cached_property
    def has_corpus(self) -> bool:
        return self.chosen.recordings.filter(published=True).exists()

    @property
    def languages(self) -> list[tuple[str, str]]:
        return [(code, language_name(code)) for code in self.chosen.languages]

    @property
    def language_name(self) -> str:
        return language_name(self.language)


def language_name(code: str) -> str:
    """In the language itself, which is how its readers look for it."""
    try:
        return get_language_info(code)["name_local"]
    except KeyError:
        return code


def visit_of(request: HttpRequest, slug: str | None = None) -> Visit:
    site = Site.current()
    dictionaries = list(Dictionary.objects.published())
    by_slug = {dictionary.slug: dictionary for dictionary in dictionaries}
    if slug is not None and slug not in by_slug:
        raise Http404
    default = min(dictionaries, key=lambda each: each.pk != site.default_dictionary_id, default=None)
    dictionary = by_slug.get(slug or request.COOKIES.get(DICTIONARY_COOKIE, ""), default)
    language = written_language(request, dictionary) if dictionary else ""
    visit = Visit(site, dictionaries, dictionary, language)
    request.META["signary.visit"] = visit
    return visit


def written_language(request: HttpRequest, dictionary: Dictionary) -> str:
    remembered = request.COOKIES.get(LANGUAGE_COOKIE, "")
    return remembered if remembered in dictionary.languages else dictionary.languages[0]


def context(request: HttpRequest) -> dict[str, object]:
    return {"visit": SimpleLazyObject(lambda: request.META.get("signary.visit") or visit_of(request))}
