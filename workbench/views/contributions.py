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
from learning.contributions import accept, decide, waiting_in
from learning.models import Contribution
from learning.tallies import summary
from recognition.storage import motion_from_bytes

from ..forms.actions import AcceptForm, DeclineForm
from ..pages import editors_page, show


@editors_page
def queue(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    page = Paginator(
        waiting_in(dictionary).select_related("sign", "submission").defer("clip", "figure"), 8
    ).get_page(request.GET.get("page"))
    rows = [(each, showable().filter(sign=each.sign)[:2] if each.sign else ()) for each in page]
    return show(request, dictionary, "queue", _("Contributions"), page=page, rows=rows, **summary(dictionary))


@editors_page
def decision(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    contribution = get_object_or_404(waiting_in(dictionary), pk=pk)
    form = AcceptForm(request.POST)
    if DeclineForm(request.POST).is_valid():
        decide(contribution, Contribution.State.DECLINED)
    elif form.is_valid():
        gloss = form.cleaned_data["gloss"]
        try:
            accept(contribution, gloss, editor_of(request))
            messages.success(request, _("It is now a reference of %s.") % gloss)
        except EditError as error:
            messages.error(request, str(error))
    elif not form.has_error("accept"):
        messages.error(request, first_error(form))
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
