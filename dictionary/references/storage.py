"""Storing productions as references, a batch to a transaction, so that an import can stop anywhere."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.journal import RowChange
from ..editing.resolver import How, Resolver
from ..importing.new_signs import NEW_SIGNS, create_unknown
from ..jobs.parallel import on_all_cores
from ..jobs.report import JobReport
from ..models import Dictionary, Job, Landmarks, Reference, Video
from ..models.references import CREDIT
from ..videos.storage import get_or_save, store_video_files
from .encoders import encoder_of
from .indexing import add_vectors
from .productions import Production, Source, Tracked, produce
from .withdrawal import Withdrawn, withdrawn_message

BATCH = 100
VIDEO_WEIGHT = 25  # a video takes as long as this many clips
NEW_REFERENCES = gettext_noop("new references")
ALREADY_THERE = gettext_noop("already there")
EDITABLE = ("sign_id", "removed", *CREDIT)  # a reference stays after an undo if one of these has changed


@dataclass
class ReferenceWriter:
    """Each source needs its key. A gloss that the dictionary lacks becomes a sign."""

    resolver: Resolver
    editor: User | None
    report: JobReport = field(default_factory=JobReport)
    job: Job | None = None  # the import that can undo it
    publishes_signs: bool = True

    def add(self, sources: list[Source]) -> None:
        self.withdrawn = Withdrawn(self.resolver.dictionary)
        with tempfile.TemporaryDirectory() as scratch:
            work = partial(produce, scratch=Path(scratch))
            waiting = self.report.through(sources, len(sources), _("Adding references"))
            # Starting processes takes longer than a few clips do.
            if sum(map(weight, sources)) <= BATCH:
                self.store(work(list(waiting)))
            else:
                for _batch, outcome in on_all_cores(work, batches(waiting)):
                    self.store(outcome.result())

    def store(self, productions: list[Production]) -> None:
        for production in productions:
            if production.problem:
                self.report.refuse(production.source.name, production.problem)
        if ready := [(each, self.video_of(each)) for each in productions if not each.problem]:
            self.insert(ready)

    def video_of(self, production: Production) -> Video | None:
        source = production.source
        converted = production.converted
        if not (source.video and converted):
            return None
        original = converted.web if source.span else source.video
        return store_video_files(self.resolver.dictionary, source.key, original, converted)

    @transaction.atomic
    def insert(self, ready: list[tuple[Production, Video | None]]) -> None:
        dictionary = self.resolver.dictionary
        # Locked, its encoder cannot change before these vectors are in.
        dictionary.lock()
        saved = [(each, video and get_or_save(video)) for each, video in ready]
        self.withdrawn.refresh()
        wanted = [(each, video) for each, video in saved if self.has_consent(each.source)]
        glosses = [production.source.gloss for production, _video in wanted]
        for gloss in create_unknown(
            self.resolver, glosses, self.editor, self.job, published=self.publishes_signs
        ):
            self.report.count(NEW_SIGNS, example=gloss)
        added = self.new_references(wanted)
        Reference.objects.bulk_create(reference for reference, _tracked in added)
        store_tracked(dictionary, {each.pk: tracked for each, tracked in added if tracked})
        if len(added) < len(saved):
            Video.objects.filter(pk__in=[video.pk for _each, video in saved if video]).unused().delete()
        if self.job and added:
            self.job.journals.create(rows=[creation_of(reference) for reference, _tracked in added])
        dictionary.revise(reference.sign_id for reference, _tracked in added)
        self.resolver.revision = dictionary.revision

    def has_consent(self, source: Source) -> bool:
        if is_withdrawn := self.withdrawn.covers(source.credit.get("signer", ""), source.key):
            self.report.leave_out(source.name, withdrawn_message())
        return not is_withdrawn

    def new_references(
        self, wanted: list[tuple[Production, Video | None]]
    ) -> list[tuple[Reference, Tracked | None]]:
        """The dictionary may have changed since they were planned."""
        sources = [production.source for production, _video in wanted]
        resolved = [self.resolver.by_name(source.gloss) for source in sources]
        twins = Reference.objects.filter(
            sign__in={each.sign for each in resolved}, key__in=[each.key for each in sources]
        )
        stored = set(twins.order_by().values_list("sign", "key"))
        added = []
        for (production, video), found in zip(wanted, resolved, strict=True):
            source = production.source
            if not found.sign or found.how == How.DELETED:
                self.report.refuse(source.name, self.resolver.why_not(found))
            elif (found.sign, source.key) in stored:
                self.report.count(ALREADY_THERE)
            else:
                stored.add((found.sign, source.key))
                fields = source.credit | (production.tracked.fields if production.tracked else {})
                reference = Reference(
                    sign_id=found.sign, key=source.key, video=video, published=source.published, **fields
                )
                added.append((reference, production.tracked))
                self.report.count(NEW_REFERENCES, example=source.name)
        return added


def creation_of(reference: Reference) -> RowChange:
    return RowChange(
        Reference._meta.label, reference.pk, None, {name: getattr(reference, name) for name in EDITABLE}
    )


def store_tracked(dictionary: Dictionary, tracked: dict[int, Tracked]) -> None:
    """`tracked` is by the id of the reference."""
    Landmarks.objects.bulk_create(Landmarks(reference_id=pk, clip=each.clip) for pk, each in tracked.items())
    add_vectors(encoder_of(dictionary), {pk: each.trace for pk, each in tracked.items()})


def weight(source: Source) -> int:
    return VIDEO_WEIGHT if source.video else 1


def batches(sources: Iterable[Source]) -> Iterator[list[Source]]:
    batch = []
    load = 0
    for source in sources:
        batch.append(source)
        if (load := load + weight(source)) >= BATCH:
            yield batch
            batch = []
            load = 0
    if batch:
        yield batch
