"""Which recording each video will go to, and giving it to them."""

import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.formats.files import FileError, check_size
from dictionary.jobs.parallel import on_all_cores
from dictionary.models import Job, Video
from dictionary.references.withdrawal import signer_key, withdrawn_message
from dictionary.text import fingerprint
from dictionary.videos.storage import digest_of, get_or_save, store_video_files
from dictionary.videos.transcoding import MAX_BYTES, RECORDING_SECONDS, check_length, convert

from ..models import TO_THE_END, Recording
from ..visibility import cut_long_examples
from .recording_plan import RecordingPlan, Target
from .video_files import VideoFiles, nearness

ATTACHED = gettext_noop("videos attached")
MAX_LISTED = 200


@dataclass
class VideoPlan:
    recordings: RecordingPlan
    wanted: dict[Path, list[Target]] = field(default_factory=dict)
    digests: dict[Path, str] = field(default_factory=dict)

    def add(self, given: list[Path], nearby: list[Path]) -> None:
        """A video that was `given` may be any recording's. One that only lies `nearby` is for those that
        are being imported.
        """
        importer = self.recordings.importer
        self.report = importer.report
        self.known = {video.digest: video for video in importer.dictionary.rows(Video.objects.all())}
        found = self.for_imported(VideoFiles(given), VideoFiles(nearby))
        for path, targets in self.for_stored(VideoFiles(given)).items():
            found.setdefault(path, targets)
        listed = {
            name for target in self.recordings.targets if target.part for name in target.part.media.split("|")
        }
        for path in (each for each in given if each.resolve() not in found):
            if path.stem.casefold() in listed:
                self.report.leave_out(path.name, _("Another of its file's videos is used."))
            elif importer.plan.signers and not self.recordings.targets:
                self.report.leave_out(path.name, withdrawn_message())
            else:
                cause = _("No recording names this video. A recording's page can give it the name.")
                self.report.refuse(path.name, cause)
        for path in self.report.through(found, len(found), _("Reading files")):
            try:
                self.plan_video(path, found[path])
            except FileError as error:
                self.report.refuse(path.name, error)
        filmed = {target for targets in found.values() for target in targets}
        unfilmed = [
            each for each in self.recordings.targets if each not in filmed and not each.recording.video_id
        ]
        if lacking := list(dict.fromkeys(map(video_name_of, unfilmed))):
            note = _("These videos are missing. Import them later, by themselves: %s")
            self.report.notes.append(note % ", ".join(lacking[:MAX_LISTED]))

    def for_imported(self, given: VideoFiles, nearby: VideoFiles) -> dict[Path, list[Target]]:
        found = defaultdict(list)
        for target in self.recordings.targets:
            assert target.part
            name = video_name_of(target)
            beside = target.part.transcript.path
            try:
                if path := given.named(name, beside) or nearby.named(name, beside):
                    found[path].append(target)
            except FileError as error:
                self.report.refuse(name, error)
        return {path: nearest(path, targets) for path, targets in found.items()}

    def for_stored(self, given: VideoFiles) -> dict[Path, list[Target]]:
        """With annotations, a video is only for the stored recordings that lack one."""
        imported = {target.recording.pk for target in self.recordings.targets}
        stored = self.recordings.importer.dictionary.rows(Recording.objects.all())
        found = defaultdict(list)
        for recording in stored if given.by_stem else ():
            try:
                is_wanted = recording.pk not in imported and not (imported and recording.video_id)
                if is_wanted and (path := given.named(recording.video_name)):
                    found[path].append(Target(recording))
            except FileError as error:
                self.report.refuse(recording.video_name, error)
        return found

    def plan_video(self, path: Path, targets: list[Target]) -> None:
        importer = self.recordings.importer
        check_size(path, MAX_BYTES)
        digest = digest_of(path)
        signer = "" if targets[0].part else importer.choices.signer
        if self.recordings.withdrawn.covers(signer, digest):
            self.report.leave_out(path.name, withdrawn_message())
            return
        video = self.known.get(digest)
        if not video:
            check_length(path, RECORDING_SECONDS)
        if not targets[0].part:
            targets = self.among_stored(path, digest, targets)
        check_one_session(targets)
        for target in targets:
            is_other = target.recording.video_id not in (None, video.pk if video else None)
            more = [(_("video"), target.recording.video_name, path.name)] if is_other else []
            if more or not target.part:
                self.recordings.describe_news(target, more, digest)
        if any(not video or target.recording.video_id != video.pk for target in targets):
            self.report.count(ATTACHED, example=f"{path.name} → {', '.join(map(title_of, targets))}")
        self.wanted[path] = targets
        self.digests[path] = digest

    def among_stored(self, path: Path, digest: str, targets: list[Target]) -> list[Target]:
        """Those that a video by itself is for, each with the credits that came with it."""
        importer = self.recordings.importer
        credit = {name: text for name, text in importer.choices.credit.items() if text}
        video = self.known.get(digest)
        having = [each for each in targets if video and each.recording.video_id == video.pk]
        chosen = having or [each for each in targets if not each.recording.video_id]
        if not chosen:
            text = _("A recording already has another video named %s.") % path.name
            options = {"keep": _("Keep the stored video."), "replace": _("Replace it.")}
            if importer.ask("video", fingerprint(digest)[:8], text, options) == "keep":
                self.report.leave_out(path.name, text)
                return []
            chosen = targets
        signers = {signer_key(each.recording.signer) for each in chosen}
        if "signer" in credit and not signers & {"", signer_key(credit["signer"])} and not having:
            names = ", ".join(each.recording.signer for each in chosen)
            raise FileError(_("Its recording is of another signer: %s.") % names)
        importer.plan.signers += [credit.get("signer", ""), *(each.recording.signer for each in chosen)]
        for target in chosen:
            # A video may show two signers, and then the one name is not both of theirs.
            keeps_signer = target.recording.signer and (
                len(signers) > 1 or signer_key(credit.get("signer", "")) in signers
            )
            target.news = {
                name: text
                for name, text in credit.items()
                if text != getattr(target.recording, name) and not (name == "signer" and keeps_signer)
            }
        return chosen

    def apply(self, job: Job) -> None:
        dictionary = self.recordings.importer.dictionary
        stored = {video.digest: video for video in dictionary.videos.all()}
        waiting = [
            path for path, targets in self.wanted.items() if targets and self.digests[path] not in stored
        ]
        if ATTACHED in self.report.counts:
            self.report.reset(ATTACHED)
        for path, digest in self.digests.items():
            if digest in stored:
                self.attach(stored[digest], path, job)
        with tempfile.TemporaryDirectory() as scratch:
            work = partial(convert, folder=Path(scratch), longest=RECORDING_SECONDS)
            for path, outcome in self.report.through(
                on_all_cores(work, waiting), len(waiting), _("Converting videos")
            ):
                try:
                    self.attach(
                        store_video_files(dictionary, self.digests[path], path, outcome.result()), path, job
                    )
                except FileError as error:
                    self.report.refuse(path.name, error)
        ids = {target.recording.pk for target in self.recordings.targets}
        ids.update(target.recording.pk for targets in self.wanted.values() for target in targets)
        cut_long_examples([each for each in dictionary.recordings.exclude(video=None) if each.pk in ids])

    @transaction.atomic
    def attach(self, video: Video, path: Path, job: Job) -> None:
        self.recordings.importer.dictionary.lock()
        self.recordings.withdrawn.refresh()
        video = get_or_save(video)
        attached = []
        if self.recordings.withdrawn.covers("", video.digest):
            self.report.leave_out(path.name, withdrawn_message())
        else:
            # One that is not saved was left out.
            for target in (each for each in self.wanted[path] if each.recording.pk):
                with self.recordings.changing(target, job) as recording:
                    if recording:
                        attached += [recording] if recording.video_id != video.pk else []
                        # What an editor chose to publish whole was another video.
                        recording.whole_video &= recording.video_id in (None, video.pk)
                        recording.video = video
                        recording.save()
        if attached:
            self.report.count(ATTACHED, example=f"{path.name} → {', '.join(map(str, attached))}")
            self.note_overruns(video, attached)
        Video.objects.filter(pk=video.pk).unused().delete()

    def note_overruns(self, video: Video, recordings: list[Recording]) -> None:
        for recording in recordings:
            last_start = min(video.milliseconds - recording.offset, TO_THE_END)
            if late := recording.sentences.filter(start__gte=last_start).count():
                note = _("%(name)s: %(count)d sentences begin after its video has ended. Check their times.")
                self.report.notes.append(note % {"name": recording, "count": late})


def video_name_of(target: Target) -> str:
    return str(target.news.get("video_name", target.recording.video_name))


def title_of(target: Target) -> str:
    return target.part.title if target.part else str(target.recording)


def nearest(video: Path, targets: list[Target]) -> list[Target]:
    """Of files with one name in several folders, those that the video lies beside."""
    by_name = defaultdict(list)
    for target in targets:
        assert target.part
        by_name[target.part.name].append((nearness(video, target.part.transcript.path), target))
    best = {name: max(near for near, _target in same) for name, same in by_name.items()}
    return [target for name, same in by_name.items() for near, target in same if near == best[name]]


def check_one_session(targets: list[Target]) -> None:
    """Two files of one name are two sessions, and a video is of one of them."""
    origins = defaultdict(set)
    for target in targets:
        name = target.part.name if target.part else target.recording.name
        origins[name].add(
            target.part.transcript.path.parent if target.part else target.recording.imported.get("origin")
        )
    if any(len(each) > 1 for each in origins.values()):
        raise FileError(
            _("Several sessions name this video. Rename it, and give its new name on its recording's page.")
        )
