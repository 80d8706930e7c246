import errno
import logging
from collections.abc import Callable, Iterable

from django.conf import settings
from django.core.validators import ProhibitNullCharactersValidator
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from dictionary.formats.files import MB
from learning.contributions import MAX_SUBMISSION_BYTES
from recognition.clip import MAX_BYTES

MAX_EDITORS_UPLOAD = 8_000 * MB
logger = logging.getLogger(__name__)


class Guard:
    """Refuses what no view should have to see, and names the failures that are not the site's own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even compare text that holds this character.
        address = request.path + request.META.get("QUERY_STRING", "")
        if "\0" in address or "%00" in address:
            return refusal(
                request, 400, "parse_error", _("The address holds a character that is not allowed.")
            )
        if refused := refusal_of_nul(request, [request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")]):
            return refused
        # Django writes an upload of any size to disk before a view can ask who sent it.
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > MAX_BYTES and int(length) > (limit := body_limit(request)):
            return refusal(request, 413, "too_large", _("The upload is larger than %d MB.") % (limit // MB))
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        # The API's views read their own bodies, once the rate limit has let them.
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        return refusal_of_nul(request, (text for _name, texts in request.POST.lists() for text in texts))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (
            not isinstance(error, OperationalError | InterfaceError)
            and getattr(error, "errno", None) != errno.ENOSPC
        ):
            return None
        logger.error("The database or the disk failed: %s", error)
        response = refusal(
            request,
            503,
            "unavailable",
            _("The database is away, or the disk is full. Try again in a minute."),
        )
        response["Retry-After"] = "10"
        return response


def body_limit(request: HttpRequest) -> int:
    if not str(request.content_type).startswith("multipart/"):
        return MAX_BYTES
    return MAX_EDITORS_UPLOAD if request.user.is_staff else MAX_SUBMISSION_BYTES


def refusal_of_nul(request: HttpRequest, texts: Iterable[str]) -> HttpResponse | None:
    if any("\0" in text for text in texts):
        return refusal(request, 400, "parse_error", str(ProhibitNullCharactersValidator.message))
    return None


def refusal(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        return HttpResponse(render_to_string("plain_error.html", {"advice": detail}), status=status)
    return JsonResponse({"code": code, "detail": detail}, status=status)
