"""The relations that a file leaves. One has two ends, and stays while either of their rows names it."""

from collections import defaultdict

from django.utils.translation import gettext as _

from ..editing.changes import Change
from ..editing.entries import NAMES, RELATION_FIELDS, Entry
from ..formats.cells import write_list
from ..jobs.report import JobReport
from .hand_edits import HandEdits
from .matching import Match
from .updates import Updater

Pair = frozenset[str]  # two glosses, as they will be


class Targets:
    """Finds a related sign among those that are there and those that the file brings."""

    def __init__(self, changes: list[Change], updater: Updater) -> None:
        self.resolver = updater.resolver
        self.final = self.resolver.glosses | {each.sign: each.after.gloss for each in changes if each.sign}
        self.exact = {each.after.gloss for each in changes}
        self.any_case = defaultdict(set)
        self.translated = defaultdict(set)
        for entry in (change.after for change in changes):
            self.any_case[self.resolver.caseless(entry.gloss)].add(entry.gloss)
            for gloss in entry.other_glosses.values():
                self.translated[self.resolver.caseless(gloss)].add(entry.gloss)

    def find(self, name: str) -> str | None:
        if name in self.exact:
            return name
        if sign := self.resolver.living_sign(name):
            return self.final[sign]
        # Global Signbank names it in the dataset's main language, whichever column comes first.
        key = self.resolver.caseless(name)
        found = self.any_case[key] or self.translated[key]
        return next(iter(found)) if len(found) == 1 else None


def relate(
    planned: list[tuple[Match, Change]],
    entries: dict[int, Entry],
    updater: Updater,
    edits: HandEdits,
    report: JobReport,
) -> None:
    targets = Targets([change for _match, change in planned], updater)
    final = targets.final
    for name in RELATION_FIELDS:
        stored = {
            frozenset((final[sign], final[updater.resolver.living[other]]))
            for sign, entry in entries.items()
            for other in getattr(entry, name)
        }
        named, spoken_for = named_pairs(name, planned, targets, updater, report)
        pairs = named | {pair for pair in stored if not pair & spoken_for}
        for signs, is_added in edits.relations(name) if pairs != stored else ():
            pair = frozenset(final[sign] for sign in signs)
            if (pair in stored) == is_added != (pair in pairs):
                pairs ^= {pair}
                report.leave_out(
                    f"{NAMES[name]}: {', '.join(sorted(pair))}", _("An editor has changed it here.")
                )
        ends = defaultdict(list)
        for first, second in pairs:
            ends[first].append(second)
            ends[second].append(first)
        for _match, change in planned:
            setattr(change.after, name, sorted(ends[change.after.gloss]))


def named_pairs(
    name: str, planned: list[tuple[Match, Change]], targets: Targets, updater: Updater, report: JobReport
) -> tuple[set[Pair], set[str]]:
    """Also the glosses whose rows have a say in this kind of relation."""
    named = set()
    spoken_for = set()
    unlinked = 0
    for match, change in planned:
        others = match.row.lists.get(name)
        if others is None or (
            not others and updater.value(bool(getattr(change.after, name)), False, NAMES[name])
        ):
            continue
        spoken_for.add(match.gloss)
        found = {other: targets.find(other) for other in others}
        named |= {frozenset((match.gloss, each)) for each in found.values() if each and each != match.gloss}
        if lost := [other for other, target in found.items() if not target]:
            change.after.columns = change.after.columns | {f"{name.title()} not found": write_list(lost)}
            unlinked += len(lost)
    if unlinked:
        note = _("%(name)s: %(count)d name no sign of this dictionary, and are kept as text.")
        report.notes.append(note % {"name": NAMES[name], "count": unlinked})
    return named, spoken_for
