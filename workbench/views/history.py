"""A sign's history."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from dictionary.admin.rights import editor_of
from dictionary.editing.actions import EditError
from dictionary.editing.entries import Entry, differences
from dictionary.editing.merging import merge_of, restore
from dictionary.editing.reverting import field_names, revert
from dictionary.editing.stale import write_state
from dictionary.models import Dictionary, Edit, Sign

from ..forms.actions import RevertForm
from ..pages import editors_page, is_stale, one_at_a_time, show, state_of_signs, to_deleted_signs


@editors_page
@one_at_a_time
def history(request: HttpRequest, dictionary: Dictionary, pk: int) -> HttpResponse:
    sign = get_object_or_404(dictionary.rows(Sign.with_deleted.all()), pk=pk)
    if sign.deleted:
        return to_deleted_signs(request, sign)
    state = state_of_signs([sign])
    form = RevertForm(request.POST)
    if form.is_valid():
        edit = get_object_or_404(sign.edits.exclude(before__isnull=True), pk=form.cleaned_data["revert"])
        if not is_stale(request, state):
            take_back(request, edit)
        return redirect("workbench:history", dictionary.slug, pk)
    page = Paginator(sign.edits.select_related("editor").defer("rows"), 50).get_page(request.GET.get("page"))
    edits = [(each, differences(each.before and Entry(**each.before), Entry(**each.after))) for each in page]
    title = _("History of %s") % sign
    return show(
        request, dictionary, "history", title, sign=sign, edits=edits, page=page, seen=write_state(state)
    )


def take_back(request: HttpRequest, edit: Edit) -> None:
    try:
        if edit.merged and merge_of(edit.merged) == edit:
            kept = restore(edit.merged, editor_of(request))
        else:
            kept = field_names(revert(edit, editor_of(request)))
    except EditError as error:
        messages.error(request, str(error))
        return
    note = _("These have changed again since, and stay as they are: %s") % kept if kept else ""
    messages.success(request, f"{_('That change is undone.')} {note}".strip())
