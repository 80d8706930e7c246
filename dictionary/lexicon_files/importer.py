"""Importing a lexicon file."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePath

from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.changes import Change, save_changes
from ..editing.entries import Entry, differences, entries_of
from ..editing.three_way import with_change
from ..formats.files import FileError
from ..formats.table import row_name
from ..importing.importer import Importer
from ..importing.new_signs import NEW_SIGNS
from ..importing.plan import Choices, Field
from ..models import Job, Sign
from ..models.labels import MAX_LABEL
from ..models.lexicon import is_random_id
from ..text import fingerprint
from .hand_edits import HandEdits
from .mapping import (
    GLOSS_ROLES,
    OWN_ID,
    WORD_ROLES,
    Mapping,
    Use,
    column_named,
    gloss_columns,
    mapping_problem,
    suggest_mapping,
)
from .matching import Match, match_rows
from .reader import LexiconFile, read_lexicon
from .relations import relate
from .rows import Row, read_rows
from .updates import Updater

CHANGED = gettext_noop("changed")
UNCHANGED = gettext_noop("unchanged")
MAX_PREFIX = 20


@dataclass
class LexiconChoices(Choices):
    gloss_column: str = ""
    erase: bool | None = None  # whether an empty cell erases what is stored
    overwrite: bool | None = None  # whether the file replaces what editors have changed here


def language_of(mapping: Mapping, roles: tuple[str, ...]) -> str:
    return next((use.language for use in mapping.values() if use.role in roles), "")


class LexiconImporter(Importer[LexiconChoices]):
    kind = "lexicon"
    choices_class = LexiconChoices
    file: LexiconFile
    changes: list[Change]
    prefix: str  # of its identifiers

    def read(self, paths: list[Path]) -> None:
        [path] = paths
        try:
            self.file = read_lexicon(path, self.decoder, self.choices.gloss_column)
        except FileError as error:
            raise FileError(f"{path.name}: {error}") from None
        self.report.left_out += self.file.table.left_out

    def written_language(self) -> str:
        mapping = self.corrected_mapping(next(iter(gloss_columns(self.file.table)), ""))
        return language_of(mapping, GLOSS_ROLES) or language_of(mapping, WORD_ROLES)

    def plan_changes(self) -> None:
        mapping = self.plan_columns()
        language = language_of(mapping, GLOSS_ROLES) or self.dictionary.languages[0]
        rows = read_rows(self.file.table, mapping, language, self.report)
        entries = entries_of(self.dictionary.rows(Sign.objects.all()))
        self.prefix = self.plan_identifiers(rows, entries)

        # In an export every value was filled in, so a cell that differs is one that somebody changed.
        erase = OWN_ID in self.file.table.header if self.choices.erase is None else self.choices.erase
        overwrite = erase if self.choices.overwrite is None else self.choices.overwrite
        self.plan.defaults = {"erase": erase, "overwrite": overwrite}
        edits = HandEdits(self.resolver, are_kept=not overwrite)
        updater = Updater(self.resolver, erase, self.choices.draft)
        planned = [
            (match, self.change_for(match, entries.get(match.sign or 0), updater, edits))
            for match in match_rows(rows, entries, self.resolver, edits, self.report)
        ]
        relate(planned, entries, updater, edits, self.report)
        updater.note_unused_cells(self.report)
        self.changes = [change for _match, change in planned if change.before != change.after]
        self.describe(planned)

    def corrected_mapping(self, suggested_gloss: str) -> Mapping:
        table = self.file.table
        self.choices.uses = {column_named(table, name): use for name, use in self.choices.uses.items()}
        uses = self.corrections(table.header)
        if self.choices.gloss_column:
            main = column_named(table, self.choices.gloss_column)
            for other in [
                name for name, use in uses.items() if use.get("role") in GLOSS_ROLES and name != main
            ]:
                del uses[other]
            uses.setdefault(main, {"role": suggest_mapping(table, main)[main].role})
        main = next((name for name, use in uses.items() if use.get("role") in GLOSS_ROLES), suggested_gloss)
        mapping = suggest_mapping(table, main)
        return mapping | {name: Use(**vars(mapping[name]) | use) for name, use in uses.items()}

    def plan_columns(self) -> Mapping:
        table = self.file.table
        mapping = self.corrected_mapping("")
        if not any(use.get("role") in GLOSS_ROLES for use in self.choices.uses.values()):
            mapping = self.corrected_mapping(self.suggested_gloss_column())
        for column, use in mapping.items():
            self.plan.fields.append(
                Field(column, next(iter(table.values(column)), "")[:80], use.role, use.language)
            )
            if use.role == "ignored":
                self.report.leave_out(column, _("This column is not used."))
        if problem := mapping_problem(mapping):
            raise FileError(problem)
        return mapping

    def suggested_gloss_column(self) -> str:
        """Of several, the one that has the dictionary's own glosses."""
        table = self.file.table
        columns = gloss_columns(table)
        known = {column: sum(map(self.resolver.is_known, table.values(column))) for column in columns}
        best = max(columns, key=known.__getitem__, default="")
        if (
            len(columns) < 2
            or best == columns[0]
            or known[best] > min(len(table.rows), len(self.resolver.living)) / 2
        ):
            return best
        text = _(
            "Which column has this dictionary's glosses? Few of them match, so is it the right dictionary?"
        )
        options = {
            each: f"{each}: " + _("%(count)d of its rows match a sign") % {"count": known[each]}
            for each in columns
        }
        return self.ask("gloss", fingerprint(table.header)[:8], text, options)

    def plan_identifiers(self, rows: list[Row], entries: dict[int, Entry]) -> str:
        """Two spreadsheets may each count from 1. Taking one's numbers for the other's would rename signs."""

        def shares_a_word(sign: int, row: Row) -> bool:
            senses = entries[sign].senses if sign in entries else []
            stored = {word for sense in senses for words in sense.values() for word in words}
            return any(stored.intersection(words) for senses in row.words.values() for words in senses)

        numbered = [row for row in rows if row.source_id and not is_random_id(row.source_id)]
        agreement = self.resolver.agreement(
            ((row.source_id, row.gloss, row) for row in numbered), shares_a_word
        )
        prefix = agreement.prefix
        if not agreement.is_sure:
            old, new = agreement.clashes[0]
            text = _("Some of its identifiers are those of other signs here: %(new)s has that of %(old)s.")
            options = {
                "other": _("It is another list. Keep its signs apart."),
                "same": _("They are the same signs. Rename them."),
            }
            about = fingerprint(agreement.clashes)[:8]
            if self.ask("identifiers", about, text % {"old": old, "new": new}, options) == "other":
                prefix = self.new_prefix()
        for row in numbered:
            row.source_id = (prefix + row.source_id)[:MAX_LABEL]
        if prefix:
            self.report.notes.append(_("Here, its identifiers start with “%s”.") % prefix)
        return prefix

    def new_prefix(self) -> str:
        name = slugify(PurePath(self.file.name).stem)[:MAX_PREFIX] or "list"
        prefixes = (f"{name}:" if number == 1 else f"{name}{number}:" for number in count(1))
        return next(each for each in prefixes if each not in self.dictionary.identifier_prefixes)

    def change_for(self, match: Match, now: Entry | None, updater: Updater, edits: HandEdits) -> Change:
        after = updater.entry_after(match, now)
        if now and match.sign and after != now and (unedited := edits.unedited(match.sign, now)) != now:
            from_file = Updater(self.resolver, updater.erase, updater.draft).entry_after(match, unedited)
            combined, _conflicts = with_change(now, unedited, from_file, overwrite=True)
            # Hiding a sign is always heard.
            combined = replace(combined, published=combined.published and after.published)
            if kept := [name for name, _old, _new in differences(combined, after)]:
                name = f"{row_name(match.row.number, match.row.gloss)}: {', '.join(kept)}"
                self.report.leave_out(name, _("An editor has changed it here."))
            after = combined
        return Change(match.sign, now, after)

    def describe(self, planned: list[tuple[Match, Change]]) -> None:
        report = self.report
        report.reset(NEW_SIGNS, CHANGED, UNCHANGED)
        for match, change in planned:
            gloss = change.after.gloss
            if change.before is None:
                report.count(NEW_SIGNS, example=gloss)
                if not change.after.published:
                    report.count(gettext_noop("of them drafts"), example=gloss)
                continue
            report.count(
                match.how.value, example=gloss if gloss == match.row.gloss else f"{match.row.gloss} → {gloss}"
            )
            if change.before == change.after:
                report.count(UNCHANGED)
            else:
                report.count(CHANGED, example=gloss)
                changed = differences(change.before, change.after)
                report.show_change(gloss, changed)
                self.overwrites.append((change.sign, vars(change.before), vars(change.after)))
        for change in [each for each in self.changes if each.before is None][:3]:
            report.show_change(change.after.gloss, differences(None, change.after)[:12])

    def apply(self, job: Job) -> None:
        dictionary = self.dictionary
        with self.journalled(job):
            if dictionary.revision != self.resolver.revision:
                self.make_plan()
                self.check_plan(job)
            save_changes(dictionary, self.changes, job.editor, _("Imported from %s") % self.file.name, job)
            vocabulary_name = dictionary.vocabulary_name or self.file.vocabulary_name[:MAX_LABEL]
            is_new_source = self.prefix not in self.resolver.prefixes()
            if is_new_source or vocabulary_name != dictionary.vocabulary_name:
                dictionary.vocabulary_name = vocabulary_name
                dictionary.identifier_prefixes += [self.prefix] if is_new_source else []
                dictionary.save()
