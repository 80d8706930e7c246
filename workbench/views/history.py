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

from ..forms.actions import MergeForm, RelateForm, RevertForm
from ..pages import editors_page, show


@editors_page
def history(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    sign = get_object_or_404(dictionary.signs, pk=pk)
    form = RevertForm(request.POST)
    if form.is_valid():
        edit = get_object_or_404(sign.edits.exclude(before__isnull=True), pk=form.cleaned_data["revert"])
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
    signs = {
        first: get_object_or_404(dictionary.signs, pk=first),
        second: get_object_or_404(dictionary.signs.exclude(pk=first), pk=second),
    }
    merge_form = MergeForm(request.POST)
    if merge_form.is_valid() and merge_form.cleaned_data["keep"] in signs:
        kept = signs[merge_form.cleaned_data["keep"]]
        merged = signs[second if kept.pk == first else first]
        actions.merge(kept, merged, editor_of(request))
        messages.success(request, _("%(merged)s is merged into %(kept)s.") % {"merged": merged, "kept": kept})
        return redirect("admin:dictionary_sign_change", kept.pk)
    relate_form = RelateForm(request.POST)
    if relate_form.is_valid():
        name = relate_form.cleaned_data["relate"]

        def related(_pk: int, entry: Entry) -> Entry:
            return replace(entry, **{name: sorted({*getattr(entry, name), signs[second].gloss})})  # type: ignore[arg-type]

        actions.edit_each(
            dictionary.signs.filter(pk=first), related, editor_of(request), _("Related to %s") % signs[second]
        )
        return redirect("admin:dictionary_duplicate_changelist")
    sides = [
        (sign, showable().filter(sign=sign)[:2], list(shown(entry_of(sign)).items())[:20])
        for sign in signs.values()
    ]
    return show(
        request,
        dictionary,
        "merge",
        _("Compare two signs"),
        sides=sides,
        kinds=[(name, kind.label) for name, kind in RELATION_FIELDS.items()],
    )
