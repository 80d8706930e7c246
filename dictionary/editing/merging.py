"""Merging two signs, and restoring a sign that was deleted or merged."""

from dataclasses import replace
from typing import Any, cast

from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from ..models import Edit, Sign
from .actions import EditError, delete, undelete, united
from .changes import Change, renamed, save_changes
from .entries import LABEL_FIELDS, RELATION_FIELDS, Entry, Words, entry_of, stored_senses
from .journal import RowChange, journal, row_changes, undo_rows
from .resolver import Resolver
from .reverting import field_names, without_edit
from .senses import match_senses

# Sent with `kept`, `merged` and `senses` (old id to new). A receiver moves its rows, and journals them.
signs_merged = Signal()


@transaction.atomic
def merge(kept: Sign, merged: Sign, editor: User | None) -> None:
    kept.dictionary.lock()
    if kept.dictionary.signs.filter(pk__in=[kept.pk, merged.pk]).count() != 2:
        raise EditError(_("Choose two signs of one dictionary."))
    before = entry_of(kept)
    old_senses = stored_senses([merged.pk])[merged.pk]
    after = combined(before, entry_of(merged))
    save_changes(kept.dictionary, [Change(kept.pk, before, after)], editor, _("Merged with %s") % merged)
    kept_senses = stored_senses([kept.pk])[kept.pk]
    senses = {pk: match_senses(kept_senses, [words])[0] for pk, words in old_senses.items()}
    merged_earlier = Sign.with_deleted.filter(merged_into=merged)
    with journal((merged.references.all(), ["sign_id"]), (merged_earlier, ["merged_into_id"])) as rows:
        merged.references.exclude(key__in=kept.references.values("key")).update(sign=kept)
        merged_earlier.update(merged_into=kept)
    for _receiver, moved in signs_merged.send(Sign, kept=kept, merged=merged, senses=senses):
        rows += cast("list[RowChange]", moved)
    Edit.objects.filter(pk=kept.edits.latest("pk").pk).update(merged=merged, rows=rows)
    delete(Sign.objects.filter(pk=merged.pk), editor, merged_into=kept)


def combined(kept: Entry, merged: Entry) -> Entry:
    def has(sense: Words, other: Words) -> bool:
        return all(set(words) <= set(sense.get(language, ())) for language, words in other.items())

    names = {kept.gloss, merged.gloss}
    lists: dict[str, Any] = {
        name: sorted(
            {*getattr(kept, name), *getattr(merged, name)} - (names if name in RELATION_FIELDS else set())
        )
        for name in (*LABEL_FIELDS, *RELATION_FIELDS)
    }
    return replace(
        kept,
        notes="\n\n".join(united([kept.notes], [merged.notes])),
        former_ids=united(kept.former_ids, [merged.source_id, *merged.former_ids]),
        aliases=united(kept.aliases, renamed(merged, kept.gloss).aliases),
        form=kept.form or merged.form,
        other_glosses=merged.other_glosses | kept.other_glosses,
        columns={
            name: "; ".join(united([kept.columns.get(name, "")], [merged.columns.get(name, "")]))
            for name in kept.columns | merged.columns
        },
        senses=kept.senses
        + [each for each in merged.senses if not any(has(own, each) for own in kept.senses)],
        **lists,
    )


def merge_of(sign: Sign) -> Edit | None:
    """The edit that took this sign in, if it is still merged and history has what moved."""
    if not Sign.with_deleted.filter(pk=sign.pk, merged_into__isnull=False).exists():
        return None
    return Edit.objects.filter(merged=sign).select_related("sign").first()


@transaction.atomic
def restore(sign: Sign, editor: User | None) -> str:
    """A merge is undone too. Returns what stays, in words, because it has changed since."""
    dictionary = sign.dictionary
    dictionary.lock()
    if Sign.objects.filter(pk=sign.pk).exists():
        raise EditError(_("%s is already restored.") % sign)
    edit = merge_of(sign)
    if edit and edit.sign.deleted:
        raise EditError(
            _("%(merged)s was merged into %(kept)s. Restore that one first.")
            % {"merged": sign, "kept": edit.sign}
        )
    undelete(sign, editor)
    if edit is None:
        return ""
    now = entry_of(edit.sign)
    entry, kept_fields = without_edit(now, edit, Resolver(dictionary))
    # The rows go first: examples must leave a sense before it is deleted.
    kept_rows = undo_rows(row_changes(edit.rows))
    save_changes(dictionary, [Change(edit.sign_id, now, entry)], editor, _("Undid the merge with %s") % sign)
    dictionary.revise([sign.pk, edit.sign_id])
    kinds = dict.fromkeys(str(each.rows.model._meta.verbose_name_plural) for each in kept_rows)
    return ", ".join(filter(None, [field_names(kept_fields), *kinds]))
