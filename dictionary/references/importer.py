"""Storing productions as references, a batch to a transaction, so that an import can stop anywhere."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.glosses import Glosses
from ..jobs.parallel import on_all_cores
from ..jobs.report import NEW_SIGNS, JobReport
from ..models import Dictionary, Landmarks, Reference, Video
from ..videos.storage import digest_of, get_or_save, store_video_files
from .encoders import encoder_of
from .indexing import add_vectors
from .productions import Production, Source, Tracked, produce
from .withdrawal import WITHDRAWN, Withdrawn

BATCH = 100
VIDEO_WEIGHT = 25  # a video takes as long as this many clips
NEW_REFERENCES = gettext_noop("new references")
ALREADY_THERE = gettext_noop("already there")


class ReferenceImporter:
    def __init__(
        self, dictionary: Dictionary, editor: User | None, report: JobReport, *, draft: bool = False
    ) -> None:
        self.dictionary = dictionary
        self.editor = editor
        self.report = report
        self.draft = draft
        self.glosses = Glosses(dictionary)
        self.withdrawn = Withdrawn(dictionary)
        self.stored: set[tuple[int | None, str]] = set()
        for label in (NEW_SIGNS, NEW_REFERENCES, ALREADY_THERE):
            report.count(label, 0)

    def add(self, sources: list[Source]) -> None:
        signs = {self.glosses.find(source.gloss) or 0 for source in sources}
        among = signs if len(signs) <= BATCH else self.dictionary.signs.all()
        self.stored.update(Reference.objects.filter(sign__in=among).order_by().values_list("sign", "key"))
        with tempfile.TemporaryDirectory() as scratch:
            work = partial(produce, scratch=Path(scratch))
            fresh = self.unknown(self.report.through(sources, len(sources), _("Reading files")))
            # Starting processes takes longer than a few clips do.
            if sum(map(weight, sources)) <= BATCH:
                self.store(work(list(fresh)))
            else:
                for _batch, outcome in on_all_cores(work, batches(fresh)):
                    self.store(outcome.result())

    def unknown(self, sources: Iterable[Source]) -> Iterator[Source]:
        for source in sources:
            try:
                keyed = (
                    replace(source, key=digest_of(source.video))
                    if source.video and not source.key
                    else source
                )
            except OSError as error:
                self.report.refuse(source.name, _("It cannot be read: %s.") % error.strerror)
                continue
            if self.is_wanted(keyed, keyed.key):
                yield keyed

    def is_wanted(self, source: Source, key: str) -> bool:
        if self.withdrawn.covers(source.credit.get("signer", ""), key):
            self.report.count(WITHDRAWN)
        elif (self.glosses.find(source.gloss), key) in self.stored:
            self.report.count(ALREADY_THERE)
        else:
            return True
        return False

    def store(self, productions: list[Production]) -> None:
        for production in productions:
            if production.problem:
                self.report.refuse(production.source.name, production.problem)
        keyed = [(key_of(each), each) for each in productions if not each.problem]
        wanted = [
            (key, each, self.video_of(key, each)) for key, each in keyed if self.is_wanted(each.source, key)
        ]
        if wanted:
            self.insert(wanted)

    def video_of(self, key: str, production: Production) -> Video | None:
        source = production.source
        converted = production.converted
        if not (source.video and converted):
            return None
        return store_video_files(
            self.dictionary, key, converted.web if source.span else source.video, converted
        )

    @transaction.atomic
    def insert(self, wanted: list[tuple[str, Production, Video | None]]) -> None:
        # Locked, its encoder cannot change before these vectors are in.
        self.dictionary.lock()
        glosses = [production.source.gloss for _key, production, _video in wanted]
        self.report.count(NEW_SIGNS, self.glosses.create_unknown(glosses, self.editor, draft=self.draft))
        added = []
        for key, production, video in wanted:
            source = production.source
            tracked = production.tracked
            video = video and get_or_save(video)
            if self.is_wanted(source, key):
                sign = self.glosses.find(source.gloss)
                fields = source.credit | (tracked.fields if tracked else {})
                added.append((Reference(sign_id=sign, key=key, video=video, **fields), tracked))
                self.stored.add((sign, key))
        Reference.objects.bulk_create(reference for reference, _tracked in added)
        store_tracked(self.dictionary, {each.pk: tracked for each, tracked in added if tracked})
        self.dictionary.revise(reference.sign_id for reference, _tracked in added)
        self.report.count(NEW_REFERENCES, len(added))


def store_tracked(dictionary: Dictionary, tracked: dict[int, Tracked]) -> None:
    """`tracked` is by the id of the reference."""
    Landmarks.objects.bulk_create(Landmarks(reference_id=pk, clip=each.clip) for pk, each in tracked.items())
    add_vectors(encoder_of(dictionary), {pk: each.trace for pk, each in tracked.items()})


def key_of(production: Production) -> str:
    return production.source.key or (production.tracked.digest if production.tracked else "")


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
