"""What a corpus's transcripts will do to the recordings, and doing it."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.editing.journal import journal
from dictionary.editing.stale import Difference
from dictionary.importing.importer import Importer
from dictionary.models import Job
from dictionary.references.withdrawal import Withdrawn, withdrawn_message
from dictionary.text import fingerprint

from ..copies import hide_copies, is_copy, said_in
from ..models import Recording, RecordingChange
from ..visibility import withhold_references
from .matching import Candidate, corrected_by, replaceable
from .parts import Part
from .recordings import Fields, curate, fields_of, fingerprint_of, news_for, rows_of, store_annotations

NEW_RECORDINGS = gettext_noop("new recordings")
UPDATED = gettext_noop("recordings updated")
UNCHANGED = gettext_noop("recordings unchanged")
MADE_DRAFTS = gettext_noop("recordings made drafts")


@dataclass(eq=False)
class Target:
    """A recording that the import will write."""

    recording: Recording  # as it was when it was planned. A new one is not saved yet
    part: Part | None = None  # None where it only gets a video
    fields: Fields = field(default_factory=dict)  # as the import has them
    news: Fields = field(default_factory=dict)  # those that it will change


@dataclass
class RecordingPlan:
    importer: Importer[Any]
    targets: list[Target] = field(default_factory=list)

    def add(self, parts: list[Part]) -> None:
        importer = self.importer
        self.withdrawn = Withdrawn(importer.dictionary)
        importer.plan.signers += {part.signer for part in parts}
        taken: set[int] = set()
        matched: list[tuple[Part, Candidate | None]] = []
        # Unchanged signers first, or a new signer who says the same could take their recording.
        for part in sorted(filter(self.has_consent, parts), key=lambda each: not self.is_stored(each)):
            candidate = corrected_by(part, self.folder_of(part), importer.dictionary, taken)
            matched.append((part, candidate))
            taken.update([candidate.recording.pk] if candidate else [])
        replaces_unsure = self.replaces_unsure(matched)
        upload = uuid.uuid4().hex  # stands for the folder that these files came from
        for part, candidate in matched:
            fields = fields_of(part, importer.choices.credit)
            if candidate and (candidate.is_sure or replaces_unsure):
                target = Target(
                    candidate.recording, part, fields, news_for(candidate.recording, fields, part)
                )
                self.describe_update(target, part)
            else:
                target = Target(Recording(dictionary=importer.dictionary), part, fields, dict(fields))
                importer.report.count(NEW_RECORDINGS, example=part.title)
            folder = self.folder_of(part)
            origin = target.recording.imported.get("origin") or folder or upload
            target.fields |= {"folder": folder, "origin": origin}
            self.targets.append(target)

    def is_stored(self, part: Part) -> bool:
        return self.importer.dictionary.rows(
            Recording.objects.filter(name=part.name, signer=part.signer)
        ).exists()

    def folder_of(self, part: Part) -> str:
        """A digest, since a path is nobody's business. Of an upload, only its place in a zip is known."""
        folder = part.transcript.path.resolve().parent
        scratch = self.importer.scratch.resolve()
        places = folder.relative_to(scratch).parts[1:] if folder.is_relative_to(scratch) else folder.parts
        return fingerprint(places)[:16] if places else ""

    def has_consent(self, part: Part) -> bool:
        sentences = [each[:3] for each in part.sentences()]
        annotations = [each[:3] for each in part.tokens or ()]
        is_withdrawn = self.withdrawn.covers(part.signer) or (
            not part.signer and is_copy(part.video_name, sentences, annotations, self.withdrawn.digests)
        )
        if is_withdrawn:
            self.importer.report.leave_out(part.title, withdrawn_message())
        return not is_withdrawn

    def replaces_unsure(self, matched: list[tuple[Part, Candidate | None]]) -> bool:
        """Whether a file that has a stored recording's names, but says something else, corrects it."""
        by_file = defaultdict(list)
        for part, candidate in matched:
            if candidate:
                by_file[part.transcript.path].append((part, candidate))
        unsure = []
        for same_file in by_file.values():
            doubts = [(part, candidate) for part, candidate in same_file if not candidate.is_sure]
            if 2 * len(doubts) >= len(same_file):
                unsure += doubts
            else:
                # Most of the file is a correction, so the rest is too.
                for _part, candidate in doubts:
                    candidate.is_sure = True
        if not unsure:
            return False
        names = ", ".join(part.title for part, _candidate in unsure[:10])
        text = _("The dictionary has recordings of the same name, which say something else: %s.") % names
        options = {
            "add": _("They are other recordings. Keep both."),
            "replace": _("They are corrections. Replace the stored ones."),
        }
        about = fingerprint(
            [(candidate.recording.pk, part.sentences(), part.tokens) for part, candidate in unsure]
        )
        return self.importer.ask("recordings", about[:8], text, options) == "replace"

    def describe_update(self, target: Target, part: Part) -> None:
        recording = target.recording
        labels, texts = replaceable(recording, part)
        gone = {
            _("annotations"): sorted(set(labels) - {each.label for each in part.tokens or ()}),
            _("sentences"): sorted(set(texts) - {each.text for each in part.sentences()}),
        }
        # Only numbers: a report outlasts a withdrawal.
        replaced = [
            (name, _("%d replaced or removed") % len(each), "") for name, each in gone.items() if each
        ]
        sentences, annotations = said_in(recording)
        is_known = {each[:3] for each in part.sentences()} <= set(sentences) and (
            part.tokens is None or [each[:3] for each in part.tokens] == annotations
        )
        is_same = is_known and not replaced and not target.news
        self.importer.report.count(UNCHANGED if is_same else UPDATED, example=part.title)
        self.describe_news(target, replaced, list(gone.values()))

    def describe_news(self, target: Target, more: list[Difference], replaced: object = None) -> None:
        recording = target.recording
        differences = [
            (str(Recording._meta.get_field(name).verbose_name), str(getattr(recording, name)), str(value))  # type: ignore[union-attr]
            for name, value in target.news.items()
        ]
        if differences or more:
            self.importer.report.show_change(recording, differences + more)
            self.importer.overwrites.append((recording.pk, target.news, replaced))

    def apply(self, job: Job) -> None:
        report = self.importer.report
        with_parts = [target for target in self.targets if target.part]
        # Under the name that each has and the one that it will have.
        self.by_name: dict[str, set[Target]] = defaultdict(set)
        for target in self.targets:
            self.by_name[target.recording.name].add(target)
            if target.part:
                self.by_name[target.part.name].add(target)
        for target in report.through(with_parts, len(with_parts), _("Storing annotations")):
            self.store(target, job)

    @transaction.atomic
    def store(self, target: Target, job: Job) -> None:
        importer = self.importer
        part = target.part
        assert part
        importer.dictionary.lock()
        importer.resolver.refresh()
        self.withdrawn.refresh()
        if not self.has_consent(part):
            return
        if target.recording.pk is None:
            # Another import may have brought the same file meanwhile.
            own = {each.recording.pk for each in self.by_name[part.name] if each.recording.name == part.name}
            twin = corrected_by(part, target.fields["folder"], importer.dictionary, own)
            if twin and twin.likeness == 1:
                target.recording = twin.recording
                target.news = {}
        with self.changing(target, job) as recording:
            if recording:
                recording.name = part.name
                recording.media = part.media
                is_new = recording.pk is None
                curation = part.transcript.curation
                if is_new and curation:
                    recording.published &= curation.published
                    recording.whole_video = curation.whole_video
                recording.save()
                store_annotations(recording, part, importer.resolver)
                if is_new and curation:
                    curate(recording, curation, importer.resolver)
                if is_new:
                    hide_copies(recording)

    @contextmanager
    def changing(self, target: Target, job: Job) -> Iterator[Recording | None]:
        """The recording with the planned fields, for the block to save. None if it has been deleted.

        Call it with the dictionary locked.
        """
        planned = target.recording
        if planned.pk is None:
            recording = Recording(dictionary=self.importer.dictionary, imported=target.fields, **target.news)
            recording.published = not self.importer.choices.draft
            yield recording
            job.recording_changes.create(recording=recording, created=fingerprint_of(recording))
        elif stored := Recording.objects.filter(pk=planned.pk).first():
            recording = stored
            with self.journalled(recording, job):
                self.set_news(recording, target)
                yield recording
        else:
            self.importer.report.leave_out(planned, _("It has been deleted."))
            yield None
            return
        target.recording = recording
        target.news = {}

    def set_news(self, recording: Recording, target: Target) -> None:
        recording.imported |= target.fields
        for name, value in target.news.items():
            if getattr(recording, name) == getattr(target.recording, name):
                setattr(recording, name, value)
            else:
                self.importer.report.leave_out(recording, _("An editor has changed it here."))

    @contextmanager
    def journalled(self, recording: Recording, job: Job) -> Iterator[None]:
        created = job.recording_changes.filter(recording=recording).exclude(created="").first()
        if created and created.created == fingerprint_of(recording):
            yield
            created.created = fingerprint_of(recording)
            created.save()
            return
        video = recording.video_id
        with journal(*rows_of(recording)) as rows:
            yield
        # What is new in a recording cannot be hidden by itself.
        is_more = (
            any(each.model != Recording._meta.label and each.after for each in rows)
            or video != recording.video_id
        )
        if self.importer.choices.draft and recording.published and is_more:
            with journal((Recording.objects.filter(pk=recording.pk), ["published"])) as unpublished:
                Recording.objects.filter(pk=recording.pk).update(published=False)
            rows += unpublished
            recording.published = False
            self.importer.report.count(MADE_DRAFTS, example=recording)
        if any((each.after or {}).keys() != {"imported"} for each in rows):
            replaced = video if video != recording.video_id else None
            RecordingChange.objects.create(
                job=job, recording=recording, rows=rows, replaced_video_id=replaced
            )
            withhold_references(self.importer.dictionary)
