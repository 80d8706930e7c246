"""What a lexicon file would change, and changing it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recognition.form.vocabulary import SLOTS, SignForm

from ..editing.actions import united
from ..editing.changes import Change, match_senses, renamed, save_changes
from ..editing.entries import LABEL_FIELDS, NAMES, RELATION_FIELDS, Entry, Words, entries_of
from ..editing.glosses import Glosses, the_one
from ..formats.cells import write_list
from ..formats.files import FileError
from ..jobs.report import NEW_SIGNS, JobReport
from ..models import Dictionary, Sign
from ..models.labels import MAX_LABEL
from .mapping import GLOSS_ROLES, OWN_ID, Mapping, mapping_problem
from .matching import Match, match_rows, row_name
from .rows import LexiconFile, Row, row_of

Value = TypeVar("Value")


@dataclass(frozen=True)
class LexiconChoices:
    mapping: Mapping
    draft: bool = False
    erase: bool = False  # whether an empty cell erases what is stored


def erases_by_default(file: LexiconFile) -> bool:
    """In an export every value was filled in, so an empty cell is one that somebody cleared."""
    return OWN_ID in file.table.header


def file_language(mapping: Mapping) -> str:
    return next((use.language for use in mapping.values() if use.role in GLOSS_ROLES), "")


@transaction.atomic
def import_lexicon(
    dictionary: Dictionary, file: LexiconFile, choices: LexiconChoices, editor: User | None, report: JobReport
) -> None:
    dictionary.lock()
    changes = plan_changes(dictionary, file, choices, report)
    save_changes(dictionary, changes, editor, _("Imported from %s") % file.name)
    if file.vocabulary_name and not dictionary.vocabulary_name:
        dictionary.vocabulary_name = file.vocabulary_name[:MAX_LABEL]
        dictionary.save(update_fields=["vocabulary_name", "revision"])


def plan_changes(
    dictionary: Dictionary, file: LexiconFile, choices: LexiconChoices, report: JobReport
) -> list[Change]:
    """It writes nothing, so the dictionary need not be saved yet."""
    if problem := mapping_problem(choices.mapping):
        raise FileError(problem)
    language = file_language(choices.mapping) or dictionary.languages[0]
    rows = read_rows(file, choices.mapping, language, report)
    planner = Planner(
        entries_of(Sign.objects.in_dictionary(dictionary)), Glosses(dictionary), choices, report
    )
    changes = planner.changes_for(rows)
    planner.note_unused_cells()

    needed = [change for change in changes if change.before != change.after]
    new = sum(change.before is None for change in changes)
    report.count(NEW_SIGNS, new)
    report.count(gettext_noop("changed"), len(needed) - new)
    report.count(gettext_noop("unchanged"), len(changes) - len(needed))
    return needed


def read_rows(file: LexiconFile, mapping: Mapping, language: str, report: JobReport) -> list[Row]:
    if not file.table.rows and not file.table.refused:
        raise FileError(_("It has no rows under its header."))
    report.notes += file.table.notes
    for number, cause in file.table.refused:
        report.refuse(row_name(number), cause)
    rows = []
    for number, cells in file.table.rows:
        try:
            rows.append(row_of(number, cells, mapping, language))
        except FileError as error:
            report.refuse(row_name(number), error)
    return rows


@dataclass
class Planner:
    """Works out the entry that each row leaves."""

    entries: dict[int, Entry]
    glosses: Glosses
    choices: LexiconChoices
    report: JobReport
    spared: Counter[str] = field(default_factory=Counter)  # empty cells that erased nothing, by column
    unmapped: Counter[str] = field(default_factory=Counter)  # values that the form's vocabulary lacks

    def changes_for(self, rows: list[Row]) -> list[Change]:
        matches = match_rows(rows, self.entries, self.glosses, self.report)
        changes = [
            Change(match.sign, self.entries.get(match.sign or 0), self.entry_after(match))
            for match in matches
        ]
        self.relate(matches, changes)
        return changes

    def note_unused_cells(self) -> None:
        for name, count in self.unmapped.items():
            note = _("%(name)s: %(cells)d values are not in Signary's vocabulary, and are kept as text.")
            self.report.notes.append(note % {"name": name, "cells": count})
        for name, count in self.spared.items():
            note = _(
                "%(name)s: %(cells)d empty cells erased nothing. To erase, choose “empty cells erase” "
                "(--erase)."
            )
            self.report.notes.append(note % {"name": name, "cells": count})

    def value(self, old: Value, new: Value | None, name: object) -> Value:
        """`new` is None where the file has no such column."""
        if new is None:
            return old
        if old and not new and not self.choices.erase:
            self.spared[str(name)] += 1
            return old
        return new

    def cells(self, old: dict[str, str], new: dict[str, str], name: object = "") -> dict[str, str]:
        values = old | {key: self.value(old.get(key, ""), text, name or key) for key, text in new.items()}
        return {key: text for key, text in values.items() if text}

    def entry_after(self, match: Match) -> Entry:
        row = match.row
        old = self.entries.get(match.sign or 0) or Entry(match.gloss, published=not self.choices.draft)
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
        if row.published is not None and not (row.published and self.choices.draft):
            entry.published = row.published
        if row.source_id and row.source_id not in self.glosses.by_id:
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
            if (
                (text or self.choices.erase)
                and text != was
                and form.get(slot) == SLOTS[slot].unit.named_by(was)
            ):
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

    def relate(self, matches: list[Match], changes: list[Change]) -> None:
        """A relation has two ends. It stays while either of their rows names it."""
        after = {entry.gloss: entry.gloss for entry in self.entries.values()}
        after |= {change.before.gloss: change.after.gloss for change in changes if change.before}
        known = after | {change.after.gloss: change.after.gloss for change in changes}
        any_case: dict[str, set[str]] = {}
        for gloss, target in known.items():
            any_case.setdefault(gloss.casefold(), set()).add(target)
        for name in RELATION_FIELDS:
            stored = {
                frozenset((after[entry.gloss], after[other]))
                for entry in self.entries.values()
                for other in getattr(entry, name)
            }
            named = set()
            spoken_for = set()
            unlinked = 0
            for match, change in zip(matches, changes, strict=True):
                others = match.row.lists.get(name)
                if others is None or (
                    not others and self.value(bool(getattr(change.after, name)), False, NAMES[name])
                ):
                    continue
                spoken_for.add(match.gloss)
                targets = {
                    other: known.get(other) or the_one(any_case.get(other.casefold(), ())) for other in others
                }
                named |= {
                    frozenset((match.gloss, target))
                    for target in targets.values()
                    if target not in (None, match.gloss)
                }
                if lost := [other for other, target in targets.items() if not target]:
                    change.after.columns[f"{name.title()} not found"] = write_list(lost)
                    unlinked += len(lost)
            ends: dict[str, list[str]] = {}
            for first, second in named | {pair for pair in stored if not pair & spoken_for}:
                ends.setdefault(first, []).append(second)
                ends.setdefault(second, []).append(first)
            for change in changes:
                setattr(change.after, name, sorted(ends.get(change.after.gloss, ())))
            if unlinked:
                note = _("%(name)s: %(count)d name no sign of this dictionary, and are kept as text.")
                self.report.notes.append(note % {"name": NAMES[name], "count": unlinked})
