"""What an editor does to whole signs. Each action is one transaction, and leaves history."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ..models import Dictionary, Job, Sign
from .changes import Change, record, save_changes
from .entries import Entry, entries_of, entry_of


class EditError(ValueError):
    pass


@transaction.atomic
def edit_each(
    signs: QuerySet[Sign],
    edit: Callable[[int, Entry], Entry],
    editor: User | None,
    comment: str,
    job: Job | None = None,
) -> int:
    """Returns how many changed."""
    changed = 0
    for dictionary in Dictionary.objects.filter(pk__in=signs.order_by().values("dictionary")):
        dictionary.lock()
        entries = entries_of(signs.filter(dictionary=dictionary))
        changes = [Change(pk, entry, edit(pk, entry)) for pk, entry in entries.items()]
        changes = [change for change in changes if change.before != change.after]
        save_changes(dictionary, changes, editor, comment, job)
        changed += len(changes)
    return changed


def publish(signs: QuerySet[Sign], editor: User | None, *, published: bool) -> int:
    comment = _("Published") if published else _("Made a draft")
    return edit_each(signs, lambda _pk, entry: replace(entry, published=published), editor, comment)


@transaction.atomic
def delete(signs: QuerySet[Sign], editor: User | None, merged_into: Sign | None = None) -> None:
    for dictionary in Dictionary.objects.filter(pk__in=signs.order_by().values("dictionary")):
        dictionary.lock()
    comment = _("Merged into %s") % merged_into if merged_into else _("Deleted")
    changes = [Change(pk, entry, replace(entry, published=False)) for pk, entry in entries_of(signs).items()]
    signs.update(deleted=timezone.now(), published=False, merged_into=merged_into)
    record(changes, editor, comment)


def undelete(sign: Sign, editor: User | None) -> None:
    """Call it with the dictionary locked."""
    check_free(sign, sign.gloss)
    deletion = sign.edits.first()
    before = entry_of(sign)
    published = bool(deletion and deletion.before and deletion.before["published"])
    Sign.with_deleted.filter(pk=sign.pk).update(deleted=None, merged_into=None, published=published)
    record([Change(sign.pk, before, replace(before, published=published))], editor, _("Restored"))


def check_free(sign: Sign, gloss: str) -> None:
    if sign.dictionary.signs.filter(gloss=gloss).exclude(pk=sign.pk).exists():
        raise EditError(_("Another sign now has the gloss %s. Rename that one first.") % gloss)


def united(first: list[str], second: list[str]) -> list[str]:
    return [each for each in dict.fromkeys(first + second) if each]


def note_edit(sign: int, editor: User | None, comment: str) -> None:
    """For a change that is not in the sign's entry, such as one to its references."""
    record(
        [Change(pk, entry, entry) for pk, entry in entries_of(Sign.objects.filter(pk=sign)).items()],
        editor,
        comment,
    )
