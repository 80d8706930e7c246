"""Whatever editors do: no visitor gets what is hidden or withdrawn, and an undo puts back what was there.

The machine keeps its own account of what must be private, from the steps that it took. Each text and video
says whose it is, and a video's shade tells the second.
"""

import io
import json
import re
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from django.core.management import CommandError, call_command
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from corpus.models import Occurrence, Recording, Sentence
from dictionary.models import Job, Reference, Sign, Upload
from recognition.clip import write_clip
from tests.support.clips import made_clip, search, write_folder
from tests.support.corpus import elan
from tests.support.driving import BENCH, SIGNS, act, body, previewed, run_jobs, submit, upload, written
from tests.support.state import state_of
from tests.support.videos import counting_video, seconds_shown
from tests.support.walking import undone

API = "/api/v1/dictionaries/demo/"
EXAMPLES = "/admin/corpus/occurrence/"
BIN = "/admin/dictionary/deletedsign/"
SIGNERS = ["S001", "S002"]
GLOSSES = ["CAT", "DOG", "EAT", "NEWA", "NEWB"]
SECONDS = 7  # sentence N fills second 2N + 1, and the seconds between are never public

glosses = st.sampled_from(GLOSSES)
signers = st.sampled_from(SIGNERS)
picks = st.integers(0, 11)
visibilities = st.sampled_from([[], ["--publish"], ["--publish"], ["--draft"]])


def pick(rows, number):
    rows = list(rows.order_by("pk"))
    return rows[number % len(rows)] if rows else None


class Editing(RuleBasedStateMachine):
    def __init__(self, dictionary, editor, videos, taken):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(undone())
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.dictionary = dictionary
        self.editor = editor
        self.visitor = Client()
        self.videos = videos
        self.taken = taken
        self.withdrawn = set()
        self.withdrawn_talks = set()
        self.hidden_sentences = set()  # a recording's id, and a second of its video
        self.draft_recordings = set()
        self.draft_references = set()
        self.hidden_signs = set()
        self.addresses = {}  # each video that was ever public, with its recording or its reference
        self.undoable = []  # the states before the imports that nothing else has followed
        self.import_corpus(SIGNERS[0], GLOSSES[:3], 0, ["--publish"], named=True)

    def teardown(self):
        self.stack.close()

    def signs(self):
        return self.dictionary.signs.filter(gloss__regex="CAT|DOG|EAT|NEW")

    def run_import(self, name, path, *options):
        before = state_of(self.dictionary)
        jobs = Job.objects.in_effect().count()
        with suppress(CommandError):
            call_command(
                name, path, *options, "--dictionary", "demo", stdout=io.StringIO(), stderr=io.StringIO()
            )
        if Job.objects.in_effect().count() > jobs:
            self.undoable.append(before)
        else:
            assert state_of(self.dictionary) == before
        if "--draft" in options:
            known = {each["pk"] for each in before["recordings"]}
            self.draft_recordings |= set(Recording.objects.values_list("pk", flat=True)) - known
            self.hidden_signs |= set(Sign.objects.values_list("pk", flat=True)) - before["entries"].keys()
            known = {each["pk"] for each in before["references"]}
            published = [pk for pk, entry in before["entries"].items() if entry.published]
            self.draft_references |= {
                each.pk for each in Reference.objects.filter(sign__in=published)
            } - known

    def has_talk(self, signer):
        return Recording.objects.filter(signer__endswith=signer[1:]).exists()

    def edited(self, step):
        self.undoable.clear()
        self.taken[step] += 1

    @rule(
        rows=st.dictionaries(glosses, st.sampled_from(["1. a", "1. a | 2. b", "1. c"]), min_size=1),
        other=glosses,
    )
    def import_lexicon(self, rows, other):
        text = "gloss,Senses (en),variants\n" + "".join(
            f"{gloss},{senses},{other}\n" for gloss, senses in rows.items()
        )
        self.run_import("import_lexicon", written(self.folder / "words.csv", text))

    @rule(gloss=glosses, signer=signers, options=visibilities)
    def import_video(self, gloss, signer, options):
        folder = write_folder(
            self.folder / gloss / signer, {f"{gloss}.json": made_clip(f"{gloss}{signer}", fps=10)}
        )
        self.run_import("import_signs", folder, "--signer", signer, "--source", f"by-{signer}", *options)

    @rule(
        signer=signers,
        said=st.lists(glosses, min_size=2, max_size=3),
        version=st.integers(0, 1),
        options=visibilities,
        named=st.booleans(),
    )
    def import_corpus(self, signer, said, version, options, named):
        folder = self.folder / signer
        written(folder / f"{signer}.mp4", self.videos[signer])
        starts = [2000 * place + 1000 for place in range(len(said))]
        tiers = {
            "Gloss": [(start + 200, start + 600, gloss) for start, gloss in zip(starts, said, strict=True)],
            "Translation": [
                (start, start + 1000, f"by-{signer} at-{start // 1000} v{version}") for start in starts
            ],
        }
        path = elan(folder / "talk.eaf", [], [], [], {f"{signer}.mp4": 0}, **tiers)
        # Without a name it is only known as theirs if it once had one.
        is_known = signer in self.withdrawn_talks or self.has_talk(signer)
        name = (
            [] if is_known and not named and version == 0 else ["--signer", signer if version else signer[1:]]
        )
        self.run_import("import_corpus", path, *name, *options, "--answer", "recordings=replace")

    @precondition(lambda self: self.undoable)
    @rule()
    def undo_at_once(self):
        call_command("undo_import", "--dictionary", "demo", stdout=io.StringIO())
        assert state_of(self.dictionary) == self.undoable.pop()
        self.taken["undo"] += 1

    @rule(number=picks)
    def undo_later(self, number):
        if job := pick(Job.objects.in_effect(), number):
            self.editor.post(job.get_absolute_url(), {"undo": ""})
            run_jobs()
            assert Job.objects.get(pk=job.pk).state == Job.State.UNDONE
            self.edited("late undo")

    @rule(number=picks, text=st.sampled_from(["x", "y"]))
    def edit_and_perhaps_revert(self, number, text):
        if sign := pick(self.signs(), number):
            before = state_of(self.dictionary)
            edits = sign.edits.count()
            submit(self.editor, f"{SIGNS}{sign.pk}/change/", notes=text, **{"senses-0-words_en": text})
            if text == "y" and sign.edits.count() > edits:
                self.editor.post(f"{BENCH}signs/{sign.pk}/history/", {"revert": sign.edits.first().pk})
                assert state_of(self.dictionary) == before
            self.edited("edit")

    @rule(number=picks, action=st.sampled_from(["publish", "unpublish", "delete_selected"]))
    def act_on_sign(self, number, action):
        if sign := pick(self.signs(), number):
            act(self.editor, SIGNS, action, [sign], post="yes")
            if action == "publish":
                self.hidden_signs.discard(sign.pk)
            elif action == "unpublish":
                self.hidden_signs.add(sign.pk)
            self.edited(action)

    @rule(number=picks)
    def restore(self, number):
        if sign := pick(Sign.with_deleted.exclude(deleted=None), number):
            act(self.editor, BIN, "restore", [sign])
            self.edited("restore")

    @rule(first=picks, second=picks, is_undone=st.booleans())
    def merge(self, first, second, is_undone):
        kept = pick(self.signs(), first)
        if kept and (merged := pick(self.signs().exclude(pk=kept.pk), second)):
            before = state_of(self.dictionary)
            self.editor.post(f"{BENCH}signs/{kept.pk}/and/{merged.pk}/", {"keep": kept.pk})
            if is_undone:
                act(self.editor, BIN, "restore", [merged])
                assert state_of(self.dictionary) == before
            self.edited("merge")

    @rule(number=picks)
    def hide_sentence(self, number):
        if example := pick(Occurrence.objects.exclude(sentence=None), number):
            assert (
                submit(self.editor, f"{EXAMPLES}{example.pk}/change/", hide_sentence="on").status_code == 302
            )
            self.hidden_sentences.add((example.recording_id, example.start // 1000))
            self.edited("hide")

    @rule(number=picks, action=st.sampled_from(["publish", "unpublish"]))
    def act_on_recording(self, number, action):
        if recording := pick(Recording.objects, number):
            act(self.editor, "/admin/corpus/recording/", action, [recording])
            if action == "publish":
                self.draft_recordings.discard(recording.pk)
            elif recording.published:
                self.draft_recordings.add(recording.pk)
            self.edited("recording")

    @rule(number=picks)
    def cut_reference(self, number):
        if example := pick(Occurrence.objects, number):
            act(self.editor, EXAMPLES, "make_references", [example])
            run_jobs()
            if cut := Reference.objects.filter(key__contains=":", sign=example.sign).last():
                self.addresses.setdefault(cut.video_url, example.recording_id)
            self.edited("cut")

    @rule(signer=signers)
    def withdraw(self, signer):
        previewed(
            self.editor, "videos", upload("CAT.json", write_clip(made_clip(signer, fps=10))), signer=signer
        )
        if self.has_talk(signer):
            self.withdrawn_talks.add(signer)
        self.editor.post(f"{BENCH}signers/", {"signer": signer})
        assert not Upload.objects.exists()
        self.withdrawn.add(signer)
        self.edited("withdraw")

    def get(self, address):
        response = self.visitor.get(address)
        assert response.status_code in (200, 302, 404), address
        return response

    @invariant()
    def private_signs_are_on_no_page(self):
        private = self.hidden_signs | set(
            Sign.with_deleted.exclude(deleted=None).values_list("pk", flat=True)
        )
        listed = self.get(f"{API}signs/").json()["results"]
        found = search(self.visitor, made_clip("CAT", fps=10)).json()["results"]
        glossed = [
            gloss["sign"]
            for each in self.get(f"{API}examples/").json()["results"]
            for gloss in each["glosses"]
        ]
        assert not private & {*(each["id"] for each in listed + found), *glossed}
        for sign in private:
            assert self.get(f"/d/demo/signs/{sign}/").status_code != 200
        for reference in {
            *Reference.objects.filter(sign__in=private).values_list("pk", flat=True),
            *self.draft_references,
        }:
            assert self.get(f"/figures/{reference}.svg").status_code == 404

    @invariant()
    def private_words_are_on_no_page(self):
        pages = [f"{API}examples/", "/d/demo/examples/"]
        for sign in self.signs().published().values_list("pk", flat=True):
            pages += [f"/d/demo/signs/{sign}/", f"{API}signs/{sign}/", f"{API}signs/{sign}/examples/"]
        text = re.sub("</?mark>", "", " ".join(self.get(page).text for page in pages))
        assert [signer for signer in self.withdrawn if f"by-{signer}" in text] == []
        for recording in Recording.objects.all():
            for second in range(SECONDS):
                if self.is_private(recording.pk, second):
                    assert f"by-{Path(recording.video_name).stem} at-{second}" not in text
        stored = json.dumps(list(Job.objects.values("report", "plan")))
        assert [signer for signer in self.withdrawn if f"by-{signer} at" in stored] == []

    def is_private(self, recording, second):
        return recording in self.draft_recordings or (recording, second) in self.hidden_sentences

    @invariant()
    def private_footage_is_at_no_address(self):
        for name, rows in (("sentences", Sentence), ("examples", Occurrence)):
            for pk, recording in rows.objects.values_list("pk", "recording"):
                self.addresses[f"/{name}/{pk}/video.mp4"] = recording
                self.addresses[f"/recordings/{recording}/video.mp4"] = recording
        for address, recording in self.addresses.items():
            if (response := self.get(address)).status_code != 200:
                continue
            self.taken["played"] += 1
            names = Recording.objects.filter(pk=recording).values_list("video_name", flat=True)
            assert Path(names.get()).stem not in self.withdrawn
            for second in seconds_shown(body(response)):
                assert second % 2 == 1 and not self.is_private(recording, second), address


def test_nothing_private_is_shown_and_undo_restores(demo, editor, tmp_path):
    videos = {
        signer: counting_video(tmp_path / f"{signer}.mp4", seconds=SECONDS, mark=signer).read_bytes()
        for signer in SIGNERS
    }
    taken = Counter()
    run_state_machine_as_test(
        lambda: Editing(demo, editor, videos, taken),
        settings=settings(
            max_examples=6,
            stateful_step_count=20,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert all(taken[step] for step in ("undo", "late undo", "merge", "hide", "withdraw", "cut", "played")), (
        taken
    )
