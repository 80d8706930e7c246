"""The queue of contributions, and how searches go."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from dictionary.admin.rights import editor_of
from dictionary.display.figure import draw
from dictionary.display.player import showable
from dictionary.editing.actions import EditError
from dictionary.forms import first_error
from dictionary.models import Dictionary
from dictionary.videos.responses import file_response
from learning.contributions import accept, decline, no_longer_waiting, waiting_in
from learning.tallies import summary
from recognition.storage import motion_from_bytes

from ..forms.actions import AcceptForm, DeclineForm
from ..pages import editors_page, show


@editors_page
def queue(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    page = Paginator(
        waiting_in(dictionary).select_related("sign", "submission").defer("clip", "figure"), 8
    ).get_page(request.GET.get("page"))
    rows = [(each, showable(drafts=True).filter(sign=each.sign)[:2] if each.sign else ()) for each in page]
    return show(request, dictionary, "queue", _("Contributions"), page=page, rows=rows, **summary(dictionary))


@editors_page
def decision(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    contribution = waiting_in(dictionary).filter(pk=pk).first()
    form = AcceptForm(request.POST)
    try:
        if contribution is None:
            raise EditError(no_longer_waiting())
        if DeclineForm(request.POST).is_valid():
            decline(contribution)
            messages.success(request, _("It is declined, and deleted."))
        elif form.is_valid():
            accept(contribution, form.cleaned_data["gloss"], editor_of(request))
            messages.success(request, _("It is now a reference of %s.") % form.cleaned_data["gloss"])
        elif not form.has_error("accept"):
            raise EditError(first_error(form))
    except EditError as error:
        messages.error(request, str(error))
    return redirect("workbench:queue", dictionary.slug)


@editors_page
def figure(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    contribution = get_object_or_404(waiting_in(dictionary).defer("clip"), pk=pk)
    return HttpResponse(draw(motion_from_bytes(contribution.figure), "submission"), "image/svg+xml")


@editors_page
def video(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponseBase:
    return file_response(
        request, get_object_or_404(waiting_in(dictionary).exclude(video="").only("video"), pk=pk).video
    )
