"""Two signs side by side, to merge or to relate."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from dictionary.admin.rights import editor_of
from dictionary.display.player import showable
from dictionary.editing.actions import edit_each
from dictionary.editing.entries import RELATION_FIELDS, Entry, entry_of, shown
from dictionary.editing.merging import merge
from dictionary.editing.stale import write_state
from dictionary.models import Dictionary, Sign

from ..forms.actions import MergeForm, RelateForm
from ..pages import editors_page, is_stale, one_at_a_time, say_once, show, state_of_signs, to_deleted_signs


@editors_page
@one_at_a_time
def compare(request: HttpRequest, dictionary: Dictionary, first: int, second: int) -> HttpResponse:
    stored = dictionary.rows(Sign.with_deleted.all())
    one = get_object_or_404(stored, pk=first)
    other = get_object_or_404(stored.exclude(pk=first), pk=second)
    merge_form = MergeForm(request.POST)
    relate_form = RelateForm(request.POST)
    for kept, merged in ((one, other), (other, one)):
        if merged.merged_into_id == kept.pk:
            return show_merged(request, kept, merged)
    if one.deleted or other.deleted:
        return to_deleted_signs(request, one if one.deleted else other)
    state = state_of_signs([one, other])
    if request.method == "POST" and is_stale(request, state):
        return redirect(request.path)
    if merge_form.is_valid() and merge_form.cleaned_data["keep"] in (first, second):
        kept, merged = (one, other) if merge_form.cleaned_data["keep"] == first else (other, one)
        merge(kept, merged, editor_of(request))
        return show_merged(request, kept, merged)
    if relate_form.is_valid():
        relate(request, one, other, relate_form.cleaned_data["relate"])
        return redirect("admin:dictionary_duplicate_changelist")
    sides = [
        (sign, showable(drafts=True).filter(sign=sign)[:2], list(shown(entry_of(sign)).items())[:20])
        for sign in (one, other)
    ]
    kinds = [(name, kind.label) for name, kind in RELATION_FIELDS.items()]
    title = _("Compare two signs")
    return show(request, dictionary, "merge", title, sides=sides, kinds=kinds, seen=write_state(state))


def show_merged(request: HttpRequest, kept: Sign, merged: Sign) -> HttpResponse:
    say_once(request, _("%(merged)s is merged into %(kept)s.") % {"merged": merged, "kept": kept})
    return redirect("admin:dictionary_sign_change", kept.pk)


def relate(request: HttpRequest, sign: Sign, other: Sign, name: str) -> None:
    def related(_pk: int, entry: Entry) -> Entry:
        return replace(entry, **{name: sorted({*getattr(entry, name), other.gloss})})  # type: ignore[arg-type]

    edit_each(Sign.objects.filter(pk=sign.pk), related, editor_of(request), _("Related to %s") % other)
    say_once(request, f"{RELATION_FIELDS[name].label}: {sign}, {other}")
