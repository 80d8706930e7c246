"""Taking back what an import did. What has been changed since stays, and the report names it."""

from collections import defaultdict
from dataclasses import replace

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.changes import Change, save_changes
from ..editing.entries import RELATION_FIELDS, Entry, entries_of
from ..editing.journal import BATCH, RowChange, row_changes, undo_rows
from ..editing.resolver import Resolver
from ..editing.reverting import field_names, with_current_glosses
from ..editing.three_way import with_change
from ..formats.files import FileError
from ..jobs.report import JobReport
from ..models import Column, Dictionary, Edit, Job, Reference, Region, Sign, Topic

UNDO_JOB = "undo"
# Sent with `job` and `report`, before any sign changes. A receiver puts its own rows back.
import_undone = Signal()


def why_not_undoable(job: Job) -> str:
    if job.state == Job.State.UNDONE:
        return _("This import has already been undone.")
    if not job.applied:
        return _("It changed nothing that can be undone.")
    # A command has no task, and cannot say that it was killed.
    if job.task_id and job.state in (Job.State.WAITING, Job.State.RUNNING):
        return _("This import is still running.")
    return ""


@transaction.atomic
def undo_import(imported: Job, undoing: Job, report: JobReport) -> None:
    dictionary = imported.dictionary
    dictionary.lock()
    imported.refresh_from_db(fields=["state", "applied"])
    if problem := why_not_undoable(imported):
        raise FileError(problem)
    rows = [each for journal in imported.journals.order_by("pk") for each in row_changes(journal.rows)]
    import_undone.send(Job, job=imported, report=report)
    undo_references([each for each in rows if each.model == Reference._meta.label], report)
    edits = defaultdict(list)
    for edit in imported.edits.order_by("pk"):
        edits[edit.sign_id].append(edit)
    delete_created(
        dictionary, {sign: own[-1] for sign, own in edits.items() if own[0].before is None}, report
    )
    revert_changed(undoing, {sign: own for sign, own in edits.items() if own[0].before}, report)
    undo_settings(dictionary, [each for each in rows if each.model != Reference._meta.label])
    imported.journals.all().delete()
    imported.uploads.all().delete()
    dictionary.videos.unused().delete()
    Job.objects.filter(pk=imported.pk).update(state=Job.State.UNDONE)
    dictionary.revise()


def changed_since() -> str:
    return _("It has been changed since, so it stays.")


def undo_references(rows: list[RowChange], report: JobReport) -> None:
    kept = {each.pk for each in undo_rows(rows)}
    for each in rows:
        if each.pk in kept:
            sign = Sign.with_deleted.get(references=each.pk)
            report.leave_out(_("A reference of %s") % sign, changed_since())
        else:
            report.count(
                gettext_noop("credits put back") if each.before else gettext_noop("references deleted")
            )


def delete_created(dictionary: Dictionary, last_edits: dict[int, Edit], report: JobReport) -> None:
    """Being published, or made a draft, is not a reason for a sign to stay."""
    resolver = Resolver(dictionary)
    entries = entries_of(dictionary.signs.all())
    in_use = {
        sign
        for name in ("references", "occurrences")
        for sign in dictionary.signs.filter(**{f"{name}__isnull": False})
        .values_list("pk", flat=True)
        .distinct()
    }
    unchanged = []
    for sign, edit in last_edits.items():
        if sign not in entries:
            report.leave_out(resolver.glosses[sign], changed_since())
            continue
        imported = with_current_glosses(Entry(**edit.after), sign, resolver)
        if replace(imported, published=entries[sign].published) != entries[sign]:
            report.leave_out(entries[sign].gloss, changed_since())
        elif sign in in_use:
            report.leave_out(
                entries[sign].gloss, _("It has references or examples that came since, so it stays.")
            )
        else:
            unchanged.append(sign)
            report.count(gettext_noop("signs deleted"), example=entries[sign].gloss)
    for start in range(0, len(unchanged), BATCH):
        Sign.objects.filter(pk__in=unchanged[start : start + BATCH]).delete()


def revert_changed(undoing: Job, edits: dict[int, list[Edit]], report: JobReport) -> None:
    dictionary = undoing.dictionary
    resolver = Resolver(dictionary)
    entries = entries_of(dictionary.signs.all())
    # Signs may have swapped their glosses, so an alias would not do.
    renamed = {Entry(**own[0].before or {}).gloss: resolver.glosses[sign] for sign, own in edits.items()}
    changes = []
    for sign, own in edits.items():
        if sign not in entries:
            report.leave_out(resolver.glosses[sign], changed_since())
            continue
        before = with_current_glosses(with_glosses(Entry(**own[0].before or {}), renamed), sign, resolver)
        after = with_current_glosses(Entry(**own[-1].after), sign, resolver)
        entry, kept = with_change(entries[sign], after, before)
        if kept:
            report.leave_out(f"{entries[sign].gloss}: {field_names(kept)}", changed_since())
        if entry.senses != entries[sign].senses:
            undo_rows([each for edit in own for each in row_changes(edit.rows)])
        changes.append((entries[sign], Change(sign, entries[sign], entry)))
    keep_taken_glosses(changes, entries, report)
    final = {now.gloss: change.after.gloss for now, change in changes}
    needed = []
    for now, change in changes:
        change.after = with_glosses(change.after, final)
        if change.after != now:
            needed.append(change)
            report.count(gettext_noop("signs put back"), example=change.after.gloss)
    save_changes(dictionary, needed, undoing.editor, _("Undid an import"), undoing)


def with_glosses(entry: Entry, renamed: dict[str, str]) -> Entry:
    entry = replace(entry)
    for name in RELATION_FIELDS:
        setattr(entry, name, sorted(renamed.get(gloss, gloss) for gloss in getattr(entry, name)))
    return entry


def keep_taken_glosses(
    changes: list[tuple[Entry, Change]], entries: dict[int, Entry], report: JobReport
) -> None:
    """A sign that cannot have its old gloss back keeps its present one, which may block another in turn."""
    while True:
        moving = [(now, change) for now, change in changes if change.after.gloss != now.gloss]
        taken = {entry.gloss for entry in entries.values()} - {now.gloss for now, _change in moving}
        blocked = [(now, change) for now, change in moving if change.after.gloss in taken]
        if not blocked:
            return
        for now, change in blocked:
            report.leave_out(now.gloss, _("Another sign now has the gloss %s.") % change.after.gloss)
            change.after = replace(change.after, gloss=now.gloss)


def undo_settings(dictionary: Dictionary, rows: list[RowChange]) -> None:
    """Languages, regions, topics and columns stay while a sign has them."""
    entries = entries_of(dictionary.rows(Sign.with_deleted.all())).values()
    names = {
        Region._meta.label: {name for entry in entries for name in entry.regions},
        Topic._meta.label: {name for entry in entries for name in entry.topics},
        Column._meta.label: {name for entry in entries for name in entry.columns},
    }
    languages = dictionary.languages
    for row in reversed(rows):
        if (row.after or {}).get("name") not in names.get(row.model, ()):
            undo_rows([row])
    dictionary.refresh_from_db()
    wording = "recordings__sentences__wordings__language"
    used = {*Dictionary.objects.filter(pk=dictionary.pk).values_list(wording, flat=True).distinct()}
    used.update(language for entry in entries for language in entry.languages)
    dictionary.add_languages(language for language in languages if language in used)
