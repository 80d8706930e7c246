"""The entry that a row leaves."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import TypeVar

from django.utils.translation import gettext as _

from recognition.form.vocabulary import SLOTS, SignForm

from ..editing.actions import united
from ..editing.changes import renamed
from ..editing.entries import LABEL_FIELDS, NAMES, Entry, Words
from ..editing.resolver import Resolver
from ..editing.senses import match_senses
from ..jobs.report import JobReport
from .matching import Match
from .rows import Row

Value = TypeVar("Value")


@dataclass
class Updater:
    resolver: Resolver
    erase: bool  # whether an empty cell erases what is stored
    draft: bool
    spared: Counter[str] = field(default_factory=Counter)  # empty cells that erased nothing, by column
    unmapped: Counter[str] = field(default_factory=Counter)  # values that the form's vocabulary lacks

    def note_unused_cells(self, report: JobReport) -> None:
        for name, count in self.unmapped.items():
            note = _("%(name)s: %(cells)d values are not in Signary's vocabulary, and are kept as text.")
            report.notes.append(note % {"name": name, "cells": count})
        for name, count in self.spared.items():
            note = _("%(name)s: %(cells)d empty cells erased nothing.")
            report.notes.append(note % {"name": name, "cells": count})

    def value(self, old: Value, new: Value | None, name: object) -> Value:
        """`new` is None where the file has no such column."""
        if new is None:
            return old
        if old and not new and not self.erase:
            self.spared[str(name)] += 1
            return old
        return new

    def cells(self, old: dict[str, str], new: dict[str, str], name: object = "") -> dict[str, str]:
        values = old | {key: self.value(old.get(key, ""), text, name or key) for key, text in new.items()}
        return {key: text for key, text in values.items() if text}

    def entry_after(self, match: Match, stored: Entry | None) -> Entry:
        row = match.row
        old = stored or Entry(match.gloss, published=row.published_if_new and not self.draft)
        entry = replace(
            old,
            notes=self.value(old.notes, row.notes, NAMES["notes"]),
            senses=self.senses(old, row.words),
            form=self.form(old, row),
            columns=self.cells(old.columns, row.columns),
            former_ids=united(old.former_ids, row.lists.get("former_ids", [])),
            aliases=united(self.value(old.aliases, row.lists.get("aliases"), NAMES["aliases"]), []),
        )
        others = self.cells(old.other_glosses, row.other_glosses, NAMES["other_glosses"])
        # An ECV repeats the gloss in a language that has none of its own.
        entry.other_glosses = {
            code: gloss
            for code, gloss in others.items()
            if gloss != row.gloss or gloss == old.other_glosses.get(code)
        }
        for name in LABEL_FIELDS:
            setattr(
                entry, name, sorted(set(self.value(getattr(old, name), row.lists.get(name), NAMES[name])))
            )
        if row.published is not None and not (row.published and self.draft):
            entry.published = row.published
        if row.source_id and row.source_id not in self.resolver.identifiers:
            entry.source_id = row.source_id
            entry.former_ids = united(entry.former_ids, [old.source_id] if match.sign else [])
        return renamed(entry, match.gloss) if match.gloss != old.gloss else entry

    def form(self, old: Entry, row: Row) -> SignForm:
        form = dict(self.value(old.form, row.form, NAMES["form"]))
        for slot, column in row.form_columns.items():
            text = row.columns[column]
            value = SLOTS[slot].unit.named_by(text)
            was = old.columns.get(column, "")
            # What the cell gave goes when the cell does, or when it says something else.
            if (text or self.erase) and text != was and form.get(slot) == SLOTS[slot].unit.named_by(was):
                form.pop(slot, None)
            # A cell that has not changed does not undo a correction that was made here.
            if value and (text != was or slot not in form):
                form[slot] = value
            elif text and not value and text != "NA":
                self.unmapped[column] += 1
        return form

    def senses(self, old: Entry, words: dict[str, list[list[str]]]) -> list[Words]:
        changed = {}
        for language, senses in words.items():
            stored = old.words(language)
            # A flat list of the same words says nothing against their division into senses.
            is_flat_copy = (
                len(senses) == 1 and sum(map(bool, stored)) > 1 and set(senses[0]) == set(chain(*stored))
            )
            if not is_flat_copy and (
                senses or not self.value(any(stored), False, f"{NAMES['senses']} ({language})")
            ):
                changed[language] = senses
        if not changed:
            return old.senses
        new = [
            {language: texts for language, texts in zip(changed, sense, strict=True) if texts}
            for sense in zip_longest(*changed.values())
        ]
        # The other languages follow their sense where the file has moved it, and otherwise keep their place.
        known = {
            place: {code: sense.get(code, []) for code in changed}
            for place, sense in enumerate(old.senses, 1)
        }
        moved = {place: sense for place, sense in zip(match_senses(known, new), new, strict=True) if place}
        taken = set(map(id, moved.values()))
        for place, sense in enumerate(old.senses, 1):
            rest = {code: texts for code, texts in sense.items() if code not in changed}
            if place in moved:
                moved[place] |= rest
            elif place <= len(new) and id(new[place - 1]) not in taken:
                new[place - 1] |= rest
            else:
                new.append(rest)
        return [sense for sense in new if sense]
