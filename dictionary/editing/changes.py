"""Writing entries to the database, any number of them in a fixed number of statements."""

from dataclasses import dataclass, field, replace
from itertools import count

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Q

from ..models import Column, Dictionary, Edit, Job, Relation, Sense, Sign, Translation
from .entries import LABEL_FIELDS, OWN_FIELDS, RELATION_FIELDS, Entry, stored_senses
from .journal import BATCH, RowChange
from .senses import dropped_sense_rows, same_senses

MANY = 100


@dataclass
class Change:
    sign: int | None  # None until a new sign is saved
    before: Entry | None
    after: Entry
    rows: list[RowChange] = field(default_factory=list)  # what else it changed

    def touches(self, name: str) -> bool:
        return bool(getattr(self.after, name) != (getattr(self.before, name) if self.before else []))


def renamed(entry: Entry, gloss: str) -> Entry:
    """The old gloss becomes an alias, so that videos and annotations that use it still find the sign."""
    aliases = dict.fromkeys([*entry.aliases, entry.gloss])
    return replace(entry, gloss=gloss, aliases=[alias for alias in aliases if alias != gloss])


@transaction.atomic
def save_changes(
    dictionary: Dictionary, changes: list[Change], editor: User | None, comment: str, job: Job | None = None
) -> None:
    """`job` is the import, or the undoing of one, that makes them."""
    if not changes:
        return
    dictionary.lock()
    if len(changes) > MANY and connection.vendor == "postgresql":
        # Its statistics cannot see this transaction's rows. If they say "empty", a join takes many minutes.
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL enable_nestloop = off")
    dictionary.add_languages(language for change in changes for language in change.after.languages)
    names = dict.fromkeys(name for change in changes for name in change.after.columns)
    Column.objects.bulk_create(
        (Column(dictionary=dictionary, name=name) for name in names), ignore_conflicts=True
    )
    batches = [changes[start : start + BATCH] for start in range(0, len(changes), BATCH)]
    free_glosses(changes)
    for batch in batches:
        save_signs(dictionary, batch)
    for batch in batches:
        save_senses([change for change in batch if change.touches("senses")])
        for name in LABEL_FIELDS:
            save_labels(dictionary, name, [change for change in batch if change.touches(name)])
        for name in RELATION_FIELDS:
            save_relations(dictionary, name, [change for change in batch if change.touches(name)])
        record(batch, editor, comment, job)
    dictionary.revise(change.sign for change in changes if change.sign)


def record(changes: list[Change], editor: User | None, comment: str, job: Job | None = None) -> None:
    Edit.objects.bulk_create(
        Edit(
            sign_id=change.sign,
            editor=editor,
            comment=comment,
            before=vars(change.before) if change.before else None,
            after=vars(change.after),
            rows=change.rows,
            job=job,
            by_import=job is not None,
        )
        for change in changes
    )


def free_glosses(changes: list[Change]) -> None:
    """Signs may swap glosses, and uniqueness is checked row by row."""
    renaming = [
        Sign(change.sign, gloss=f"\x01{change.sign}")
        for change in changes
        if change.sign and change.touches("gloss")
    ]
    Sign.with_deleted.bulk_update(renaming, ["gloss"])


def save_signs(dictionary: Dictionary, changes: list[Change]) -> None:
    signs = [
        Sign(
            id=change.sign,
            dictionary=dictionary,
            **{name: getattr(change.after, name) for name in OWN_FIELDS},
        )
        for change in changes
    ]
    Sign.with_deleted.bulk_create(
        signs, update_conflicts=True, unique_fields=["id"], update_fields=[*OWN_FIELDS, "folded"]
    )
    for change, sign in zip(changes, signs, strict=True):
        change.sign = sign.pk


def save_senses(changes: list[Change]) -> None:
    signs = [change.sign for change in changes]
    stored = stored_senses(signs)
    senses = [
        (Sense(id=pk, sign_id=change.sign, position=position), words)
        for change in changes
        for position, pk, words in zip(
            count(1), same_senses(stored[change.sign or 0], change.after.senses), change.after.senses
        )
    ]
    dropped = Sense.objects.filter(sign__in=signs).exclude(
        pk__in=[sense.pk for sense, _ in senses if sense.pk]
    )
    rows = dropped_sense_rows(dropped)
    for change in changes:
        change.rows += rows.get(change.sign or 0, [])
    Translation.objects.filter(sense__sign__in=signs).delete()
    dropped.delete()
    Sense.objects.bulk_create(
        [sense for sense, _ in senses],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["position"],
    )
    Translation.objects.bulk_create(
        Translation(sense_id=sense.pk, language=language, text=text)
        for sense, words in senses
        for language, texts in words.items()
        for text in texts
    )


def save_labels(dictionary: Dictionary, name: str, changes: list[Change]) -> None:
    if not changes:
        return
    labels = getattr(dictionary, name)
    link = getattr(Sign, name).through
    wanted = {label for change in changes for label in getattr(change.after, name)}
    labels.bulk_create(
        (labels.model(dictionary=dictionary, name=label) for label in wanted), ignore_conflicts=True
    )
    ids = dict(labels.values_list("name", "pk"))
    link.objects.filter(sign__in=[change.sign for change in changes]).delete()
    link.objects.bulk_create(
        link(sign_id=change.sign, **{f"{name.removesuffix('s')}_id": ids[label]})
        for change in changes
        for label in getattr(change.after, name)
    )


def save_relations(dictionary: Dictionary, name: str, changes: list[Change]) -> None:
    if not changes:
        return
    kind = RELATION_FIELDS[name]
    signs = [change.sign for change in changes]
    ids = dict(dictionary.signs.values_list("gloss", "pk"))
    # A relation to a deleted sign stays, for the day that sign is restored.
    Relation.objects.filter(
        Q(sign__in=signs) | Q(other__in=signs), kind=kind, sign__deleted=None, other__deleted=None
    ).delete()
    pairs = {
        tuple(sorted((change.sign or 0, ids[gloss])))
        for change in changes
        for gloss in getattr(change.after, name)
    }
    Relation.objects.bulk_create(
        Relation(sign_id=sign, other_id=other, kind=kind) for sign, other in sorted(pairs)
    )
