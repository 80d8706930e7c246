"""A sign's history, and two signs side by side."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from dictionary.admin.rights import editor_of
from dictionary.display.player import showable
from dictionary.editing import actions
from dictionary.editing.entries import RELATION_FIELDS, Entry, differences, entry_of, shown
from dictionary.models import Dictionary
from dictionary.text import id_in

from ..pages import editors_page, show


@editors_page
def history(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    sign = get_object_or_404(dictionary.signs, pk=pk)
    if chosen := id_in(request.POST.get("revert", "")):
        edit = get_object_or_404(sign.edits.exclude(before__isnull=True), pk=chosen)
        try:
            actions.revert(edit, editor_of(request))
            messages.success(request, _("The sign is as it was before that change."))
        except actions.EditError as error:
            messages.error(request, str(error))
        return redirect("workbench:history", dictionary.slug, pk)
    page = Paginator(sign.edits.select_related("editor"), 50).get_page(request.GET.get("page"))
    edits = [(each, differences(each.before and Entry(**each.before), Entry(**each.after))) for each in page]
    return show(request, dictionary, "history", _("History of %s") % sign, sign=sign, edits=edits, page=page)


@editors_page
def merge(request: HttpRequest, dictionary: Dictionary, first: int, second: int) -> HttpResponse:
    signs = [
        get_object_or_404(dictionary.signs.exclude(pk=other), pk=pk)
        for pk, other in ((first, second), (second, first))
    ]
    if request.POST.get("keep") in (str(first), str(second)):
        kept, merged = signs if request.POST["keep"] == str(first) else signs[::-1]
        actions.merge(kept, merged, editor_of(request))
        messages.success(request, _("%(merged)s is merged into %(kept)s.") % {"merged": merged, "kept": kept})
        return redirect("admin:dictionary_sign_change", kept.pk)
    if (name := request.POST.get("relate", "")) in RELATION_FIELDS:

        def related(_pk: int, entry: Entry) -> Entry:
            return replace(entry, **{name: sorted({*getattr(entry, name), signs[1].gloss})})  # type: ignore[arg-type]

        actions.edit_each(
            dictionary.signs.filter(pk=first), related, editor_of(request), _("Related to %s") % signs[1]
        )
        return redirect("admin:dictionary_duplicate_changelist")
    sides = [
        (sign, showable().filter(sign=sign)[:2], list(shown(entry_of(sign)).items())[:20]) for sign in signs
    ]
    return show(
        request,
        dictionary,
        "merge",
        _("Compare two signs"),
        sides=sides,
        kinds=[(name, kind.label) for name, kind in RELATION_FIELDS.items()],
    )
