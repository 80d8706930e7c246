"""What an editor does to whole signs. Each action is one transaction, and leaves history."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from ..models import Dictionary, Edit, Sign
from .changes import Change, match_senses, record, renamed, save_changes
from .entries import LABEL_FIELDS, RELATION_FIELDS, Entry, Words, entries_of, entry_of, stored_senses
from .glosses import Glosses

# Sent with `kept`, `merged` and `senses` (old id to new), for other apps to move their own rows.
signs_merged = Signal()


class EditError(ValueError):
    pass


@transaction.atomic
def edit_each(
    signs: QuerySet[Sign], edit: Callable[[int, Entry], Entry], editor: User | None, comment: str
) -> int:
    """Returns how many changed."""
    changed = 0
    for dictionary in Dictionary.objects.filter(pk__in=signs.order_by().values("dictionary")):
        dictionary.lock()
        entries = entries_of(signs.filter(dictionary=dictionary))
        changes = [Change(pk, entry, edit(pk, entry)) for pk, entry in entries.items()]
        changes = [change for change in changes if change.before != change.after]
        save_changes(dictionary, changes, editor, comment)
        changed += len(changes)
    return changed


def publish(signs: QuerySet[Sign], editor: User | None, *, published: bool) -> int:
    comment = _("Published") if published else _("Made a draft")
    return edit_each(signs, lambda _pk, entry: replace(entry, published=published), editor, comment)


@transaction.atomic
def delete(signs: QuerySet[Sign], editor: User | None, merged_into: Sign | None = None) -> None:
    comment = _("Merged into %s") % merged_into if merged_into else _("Deleted")
    changes = [Change(pk, entry, replace(entry, published=False)) for pk, entry in entries_of(signs).items()]
    signs.update(deleted=timezone.now(), published=False, merged_into=merged_into)
    record(changes, editor, comment)


@transaction.atomic
def restore(sign: Sign, editor: User | None) -> None:
    sign.dictionary.lock()
    check_free(sign, sign.gloss)
    deletion = sign.edits.first()
    before = entry_of(sign)
    published = bool(deletion and deletion.before and deletion.before["published"])
    Sign.with_deleted.filter(pk=sign.pk).update(deleted=None, merged_into=None, published=published)
    record([Change(sign.pk, before, replace(before, published=published))], editor, _("Restored"))


@transaction.atomic
def revert(edit: Edit, editor: User | None) -> None:
    """Put the sign back as it was before this edit."""
    sign = edit.sign
    sign.dictionary.lock()
    now = entry_of(sign)
    then = Entry(**edit.before or edit.after)
    check_free(sign, then.gloss)
    glosses = Glosses(sign.dictionary)
    for name in RELATION_FIELDS:
        others = {glosses.find(gloss) for gloss in getattr(then, name)}
        setattr(then, name, sorted(glosses.of[other] for other in others if other and other != sign.pk))
    # Annotations may point at an identifier that came since.
    then.former_ids = [each for each in united(now.former_ids, [now.source_id]) if each != then.source_id]
    comment = _("Reverted to before %s") % f"{edit.made:%Y-%m-%d %H:%M}"
    save_changes(sign.dictionary, [Change(sign.pk, now, then)], editor, comment)


def check_free(sign: Sign, gloss: str) -> None:
    if sign.dictionary.signs.filter(gloss=gloss).exclude(pk=sign.pk).exists():
        raise EditError(_("Another sign now has the gloss %s. Rename that one first.") % gloss)


@transaction.atomic
def merge(kept: Sign, merged: Sign, editor: User | None) -> None:
    if kept == merged or kept.dictionary_id != merged.dictionary_id:
        raise EditError(_("Choose two signs of one dictionary."))
    kept.dictionary.lock()
    before = entry_of(kept)
    old_senses = stored_senses([merged.pk])[merged.pk]
    after = combined(before, entry_of(merged))
    save_changes(kept.dictionary, [Change(kept.pk, before, after)], editor, _("Merged with %s") % merged)
    merged.references.exclude(key__in=kept.references.values("key")).update(sign=kept)
    new_senses = match_senses(stored_senses([kept.pk])[kept.pk], list(old_senses.values()))
    signs_merged.send(Sign, kept=kept, merged=merged, senses=dict(zip(old_senses, new_senses, strict=True)))
    Sign.with_deleted.filter(merged_into=merged).update(merged_into=kept)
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


def united(first: list[str], second: list[str]) -> list[str]:
    return [each for each in dict.fromkeys(first + second) if each]


def note_edit(sign: int, editor: User | None, comment: str) -> None:
    """For a change that is not in the sign's entry, such as one to its references."""
    record(
        [Change(pk, entry, entry) for pk, entry in entries_of(Sign.objects.filter(pk=sign)).items()],
        editor,
        comment,
    )
