import errno
import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from dictionary.formats.files import MB
from learning.contributions import MAX_GIFT

MAX_EDITORS_UPLOAD = 8_000 * MB
logger = logging.getLogger(__name__)


class Guard:
    """Refuses what no view should have to see, and names the failures that are not the site's own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even compare text that holds this character.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(
                request, 400, "parse_error", _("The address holds a character that is not allowed.")
            )
        # Django writes an upload of any size to disk before a view can ask who sent it.
        if request.content_type == "multipart/form-data":
            limit, length = (
                MAX_EDITORS_UPLOAD if request.user.is_staff else MAX_GIFT,
                request.headers.get("Content-Length", ""),
            )
            if length.isdecimal() and int(length) > limit:
                return refusal(
                    request, 413, "too_large", _("The upload is larger than %d MB.") % (limit // MB)
                )
        return self.get_response(request)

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


def refusal(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        return HttpResponse(render_to_string("plain_error.html", {"advice": detail}), status=status)
    return JsonResponse({"code": code, "detail": detail}, status=status)
