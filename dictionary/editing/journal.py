"""Which rows an action created, changed and deleted, so that it can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet

BATCH = 2000  # SQLite limits the values in one statement

Values = dict[str, Any]  # by column
Watched = tuple[QuerySet[Any], Sequence[str]]  # rows, and the columns to watch; none stands for all


class RowChange(NamedTuple):
    """Sites store these as JSON."""

    model: str
    pk: int
    before: Values | None  # None if it was created
    after: Values | None  # None if it was deleted

    @property
    def rows(self) -> QuerySet[Any]:
        return apps.get_model(self.model)._base_manager.all()


def row_changes(stored: Iterable[Sequence[Any]]) -> list[RowChange]:
    return [RowChange(*each) for each in stored]


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]


def snapshot(rows: QuerySet[Any], columns: Sequence[str] = ()) -> dict[int, Values]:
    return {row.pop("pk"): row for row in rows.values("pk", *columns or columns_of(rows.model))}


def snapshot_of_ids(model: type[Model], ids: Iterable[int], columns: Sequence[str]) -> dict[int, Values]:
    listed = list(ids)
    found: dict[int, Values] = {}
    for start in range(0, len(listed), BATCH):
        found |= snapshot(model._base_manager.filter(pk__in=listed[start : start + BATCH]), columns)
    return found


@contextmanager
def journal(*watched: Watched) -> Iterator[list[RowChange]]:
    """The list is filled when the block ends. Give a table before those that refer to it."""
    befores = [snapshot(rows, columns) for rows, columns in watched]
    changes: list[RowChange] = []
    yield changes
    for (rows, columns), before in zip(watched, befores, strict=True):
        after = snapshot(rows, columns)
        # A row may have left the selection without being deleted.
        after |= snapshot_of_ids(rows.model, before.keys() - after.keys(), columns)
        for pk in sorted(before | after):
            old = before.get(pk)
            new = after.get(pk)
            if old == new:
                continue
            if old and new:
                changed = [column for column in old if old[column] != new[column]]
                old = {column: old[column] for column in changed}
                new = {column: new[column] for column in changed}
            changes.append(RowChange(rows.model._meta.label, pk, old, new))


def undo_rows(changes: list[RowChange]) -> list[RowChange]:
    """Returns those that it left alone, because their rows have changed since.

    It does not revise the dictionary: call its `revise` yourself.
    """
    by_model = defaultdict(list)
    for change in changes:
        by_model[change.model].append(change)
    # All are judged first, since deleting one row changes those that refer to it.
    kept = []
    undone = []
    for same_model in by_model.values():
        columns = sorted({column for each in same_model for column in each.after or ()})
        now = snapshot_of_ids(same_model[0].rows.model, (each.pk for each in same_model), columns)
        ready = []
        for change in same_model:
            row = now.get(change.pk)
            if change.after is None:
                ready += [] if row else [change]
            elif row and change.after.items() <= row.items():
                ready.append(change)
            elif row and not (change.before and change.before.items() <= row.items()):
                kept.append(change)
        undone.append(ready)
    for ready in reversed(undone):
        delete_created([each for each in ready if each.before is None])
    for ready in undone:
        restorable = with_targets([each for each in ready if each.before is not None])
        recreate_deleted([each for each in restorable if each.after is None])
        kept += restore_changed([each for each in restorable if each.after is not None])
    return kept


def delete_created(changes: list[RowChange]) -> None:
    for start in range(0, len(changes), BATCH):
        changes[0].rows.filter(pk__in=[each.pk for each in changes[start : start + BATCH]]).delete()


def with_targets(changes: list[RowChange]) -> list[RowChange]:
    """A row that referred to one that is gone comes back without it or, if it needs it, not at all."""
    fields = changes[0].rows.model._meta.concrete_fields if changes else ()
    for field in (each for each in fields if each.is_relation):
        wanted = {(each.before or {}).get(field.attname) for each in changes} - {None}
        gone = wanted - snapshot_of_ids(field.related_model, filter(None, wanted), ["id"]).keys()
        mended = []
        for change in changes:
            if not change.before or change.before.get(field.attname) not in gone:
                mended.append(change)
            elif field.null:
                mended.append(change._replace(before=change.before | {field.attname: None}))
        changes = mended
    return changes


def recreate_deleted(changes: list[RowChange]) -> None:
    if changes:
        rows = changes[0].rows
        # A later row that has taken its place stays.
        rows.bulk_create(
            (rows.model(pk=each.pk, **each.before or {}) for each in changes), ignore_conflicts=True
        )


def restore_changed(changes: list[RowChange]) -> list[RowChange]:
    """Returns those that a later row stands in the way of."""
    kept = []
    for change in changes:
        try:
            with transaction.atomic():
                change.rows.filter(pk=change.pk).update(**change.before or {})
        except IntegrityError:
            kept.append(change)
    return kept
