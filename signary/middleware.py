from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from dictionary.formats.files import MB
from learning.contributions import MAX_GIFT

MAX_EDITORS_UPLOAD = 8_000 * MB
View = Callable[[HttpRequest], HttpResponse]


def limit_uploads(get_response: View) -> View:
    """Django writes an upload of any size to disk before a view can ask who sent it."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.content_type == "multipart/form-data":
            limit = MAX_EDITORS_UPLOAD if request.user.is_staff else MAX_GIFT
            length = request.headers.get("Content-Length", "")
            if length.isdecimal() and int(length) > limit:
                return HttpResponse(
                    _("The upload is larger than %d MB.") % (limit // MB), "text/plain; charset=utf-8", 413
                )
        return get_response(request)

    return respond
