"""Making one change on an entry that has changed in other ways too: a three-way merge."""

from dataclasses import fields, replace
from typing import Any

from .entries import LABEL_FIELDS, RELATION_FIELDS, Entry, Words
from .senses import match_senses, same_senses


def with_change(now: Entry, old: Entry, new: Entry, *, overwrite: bool = False) -> tuple[Entry, list[str]]:
    """`now` with the change from `old` to `new`, and the fields in which it has a third value.

    Such a value stays, unless `overwrite`.
    """
    values: dict[str, Any] = {}
    conflicts = []
    for name in (each.name for each in fields(Entry)):
        versions = [getattr(entry, name) for entry in (now, old, new)]
        merge = merge_senses if name == "senses" else merge_values
        values[name], has_conflict = merge(versions[0], versions[1], versions[2], overwrite)
        if name in LABEL_FIELDS or name in RELATION_FIELDS:
            values[name] = sorted(values[name])
        if has_conflict:
            conflicts.append(name)
    return replace(now, **values), conflicts


def merge_values(now: Any, old: Any, new: Any, overwrite: bool) -> tuple[Any, bool]:
    """Lists are merged item by item, and dicts key by key. None is a key that is missing."""
    if new in (old, now):
        return now, False
    if now == old:
        return new, False
    if any(isinstance(each, list) for each in (now, old, new)):
        now, old, new = (each or [] for each in (now, old, new))
        remaining = [item for item in now if item in new or item not in old]
        return remaining + [item for item in new if item not in old and item not in now], False
    if any(isinstance(each, dict) for each in (now, old, new)):
        now, old, new = (each or {} for each in (now, old, new))
        merged = {key: merge_values(now.get(key), old.get(key), new.get(key), overwrite) for key in now | new}
        values = {key: value for key, (value, _has_conflict) in merged.items() if value}
        return values, any(has_conflict for _value, has_conflict in merged.values())
    return (new if overwrite else now), True


def merge_senses(now: list[Words], old: list[Words], new: list[Words], overwrite: bool) -> tuple[Any, bool]:
    """Senses may have moved, so each is known by its words."""
    if new in (old, now) or now == old:
        return merge_values(now, old, new, overwrite)
    olds = dict(enumerate(old, 1))
    news = keyed(new, same_senses(olds, new), after=len(old))
    added = {key: sense for key, sense in news.items() if key not in olds}
    keys = [
        first or second
        for first, second in zip(match_senses(added, now), same_senses(olds, now), strict=True)
    ]
    merged, has_conflict = merge_values(keyed(now, keys, after=len(old) + len(new)), olds, news, overwrite)
    return list(merged.values()), has_conflict


def keyed(senses: list[Words], keys: list[int | None], after: int) -> dict[int, Words]:
    """A sense that has no key gets a new one."""
    return {
        key or spare: sense for spare, (key, sense) in enumerate(zip(keys, senses, strict=True), after + 1)
    }
