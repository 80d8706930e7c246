"""Taking back one edit, and nothing that came after it."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from ..models import Edit, Sign
from .actions import EditError, check_free, united
from .changes import Change, save_changes
from .entries import NAMES, RELATION_FIELDS, Entry, entry_of
from .journal import row_changes, undo_rows
from .resolver import Resolver
from .three_way import with_change


def with_current_glosses(entry: Entry, sign: int, resolver: Resolver) -> Entry:
    """History names related signs as they were then called."""
    entry = replace(entry)
    for name in RELATION_FIELDS:
        others = {resolver.living_sign(gloss) for gloss in getattr(entry, name)}
        setattr(entry, name, sorted(resolver.glosses[other] for other in others if other and other != sign))
    return entry


def without_edit(now: Entry, edit: Edit, resolver: Resolver) -> tuple[Entry, list[str]]:
    """Also the fields that have changed again since, and so stay."""
    before, after = (
        with_current_glosses(Entry(**state), edit.sign_id, resolver)
        for state in (edit.before or edit.after, edit.after)
    )
    return with_change(now, after, before)


def field_names(names: list[str]) -> str:
    return ", ".join(str(NAMES[name]) for name in dict.fromkeys(names))


@transaction.atomic
def revert(edit: Edit, editor: User | None) -> list[str]:
    """Returns the fields that stay as they are."""
    dictionary = edit.sign.dictionary
    dictionary.lock()
    sign = Sign.objects.filter(pk=edit.sign_id).first()
    if sign is None:
        raise EditError(_("This sign has been deleted."))
    now = entry_of(sign)
    entry, kept = without_edit(now, edit, Resolver(dictionary))
    if entry == now:
        raise EditError(_("Nothing was changed: that change is already undone, or has been replaced."))
    check_free(sign, entry.gloss)
    # Annotations may point at the identifier that it had until now.
    entry.former_ids = [each for each in united(now.former_ids, [now.source_id]) if each != entry.source_id]
    if entry.senses != now.senses:
        undo_rows(row_changes(edit.rows))
    comment = _("Reverted the change of %s") % f"{edit.made:%Y-%m-%d %H:%M}"
    save_changes(dictionary, [Change(sign.pk, now, entry)], editor, comment)
    return kept
