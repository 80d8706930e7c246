"""Confirming a sign's form, and listing minimal pairs."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from dictionary.admin.rights import editor_of
from dictionary.display.form_labels import LAYOUT, PART_NAMES, PICKED, questions, values_of
from dictionary.display.player import showable
from dictionary.editing.actions import edit_each
from dictionary.editing.entries import Entry
from dictionary.editing.stale import write_state
from dictionary.forms import first_error
from dictionary.models import Dictionary, Sign
from dictionary.search.by_form import form_index
from dictionary.search.revision_cache import RevisionCache
from recognition.form.index import PARAMETERS, FormIndex
from recognition.form.transcription import transcribe

from ..forms.sign_forms import CurationForm
from ..pages import editors_page, is_stale, one_at_a_time, say_once, show, to_deleted_signs

MAX_IN_A_SET = 12


@editors_page
@one_at_a_time
def curate(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    signs = dictionary.rows(Sign.with_deleted.filter(pk=pk))
    sign = get_object_or_404(signs)
    if sign.deleted:
        return to_deleted_signs(request, sign)
    state = {_("Form"): [transcribe(sign.form)]}
    if request.method == "POST":
        if not is_stale(request, state):
            save_curation(request, signs)
        return redirect("workbench:form", dictionary.slug, pk)
    form, computed = form_index(signs).form(pk)
    parts = [
        (_(PART_NAMES[part]), questions([slot for slot in slots if slot not in PICKED], form))
        for part, slots in LAYOUT
    ]
    return show(
        request,
        dictionary,
        "sign_form",
        _("The form of %s") % sign,
        sign=sign,
        references=showable(drafts=True).filter(sign=sign)[:3],
        parts=[("", questions(PICKED, form)), *parts],
        computed=computed,
        transcription=transcribe(form),
        seen=write_state(state),
    )


def save_curation(request: HttpRequest, signs: QuerySet[Sign]) -> None:
    posted = CurationForm(request.POST)
    if not posted.is_valid():
        messages.error(request, first_error(posted))
        return

    def with_form(_pk: int, entry: Entry) -> Entry:
        return replace(entry, form=posted.sign_form(entry.form))

    edit_each(signs, with_form, editor_of(request), _("Edited the form"))
    say_once(request, _("The form is saved."))


@RevisionCache
def with_drafts(dictionary: Dictionary) -> FormIndex:
    return form_index(dictionary.signs.all())


@with_drafts.updater
def update(dictionary: Dictionary, old: FormIndex, signs: set[int]) -> FormIndex:
    return old.updated(signs, form_index(dictionary.signs.filter(pk__in=signs)))


@editors_page
def minimal_pairs(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    names = {
        "handshape": _("Handshape"),
        "place": _("Place"),
        "movement": _("Movement"),
        "orientation": _("Palm"),
        "hands": _("Hands"),
    }
    parameter = request.GET["in"] if request.GET.get("in") in PARAMETERS else "handshape"
    index = with_drafts(dictionary)
    page = Paginator(index.minimal_sets(parameter, confirmed="confirmed" in request.GET), 20).get_page(
        request.GET.get("page")
    )
    glosses = dict(
        dictionary.signs.filter(pk__in=[sign for each in page for sign in each[:MAX_IN_A_SET]]).values_list(
            "pk", "gloss"
        )
    )
    sets = [
        (
            [
                (sign, glosses.get(sign), values_of(index.form(sign)[0], PARAMETERS[parameter]))
                for sign in each[:MAX_IN_A_SET]
            ],
            len(each[MAX_IN_A_SET:]),
        )
        for each in page
    ]
    return show(
        request,
        dictionary,
        "minimal_pairs",
        _("Minimal pairs"),
        page=page,
        sets=sets,
        parameters=list(names.items()),
        parameter=parameter,
    )
