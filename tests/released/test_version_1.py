"""A site of version 1 is opened by `serve`, and then used through its addresses alone."""

import html
import re
import zipfile

import pytest

from recognition.clip import write_clip
from tests.support.clips import found_glosses, made_clip
from tests.support.driving import BENCH, SIGNS, command, entries
from tests.support.services import Editor, Machine, search, until

from .sites import KNOWN_TO_USERS, VERSION_1, copy_data_folder

API = "/api/v1/dictionaries/demo/"
IDS = KNOWN_TO_USERS["signs"]

pytestmark = pytest.mark.services


@pytest.fixture(scope="module", params=["data folder", "backup on SQLite", "backup on PostgreSQL"])
def machine(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("version-1")
    if request.param == "data folder":
        return Machine(copy_data_folder(folder))
    url = (
        request.getfixturevalue("postgres").new_database("released") if "PostgreSQL" in request.param else ""
    )
    machine = Machine(folder, DATABASE_URL=url)
    machine.manage("restore", VERSION_1 / "backup.zip")
    return machine


@pytest.fixture(scope="module")
def server(machine):
    """Its queued tasks have run."""
    with machine.serve() as server:
        visitor = server.visitor()
        until(lambda: visitor.get(f"{API}signs/?q=ZEBRA").json()["count"], seconds=60)
        yield server


@pytest.fixture
def visitor(server):
    return server.visitor()


@pytest.fixture(scope="module")
def owner(server):
    return Editor(server.visitor())


def entry(visitor, gloss):
    return visitor.get(f"{API}signs/{IDS[gloss]}/").json()


def best_gloss(visitor, made_up_sign):
    return found_glosses(search(visitor, write_clip(made_clip(made_up_sign, 7)), "demo"))[0]


def stored_files():
    with zipfile.ZipFile(VERSION_1 / "backup.zip") as backup:
        return [backup.read(name) for name in backup.namelist() if name.startswith("media/")]


def test_entry_is_whole(visitor):
    apple = entry(visitor, "APPLE")
    assert [sense["translations"] for sense in apple["senses"]] == [
        {"en": ["apple"], "fr": ["pomme"]},
        {"en": ["cider"], "fr": ["cidre"]},
    ]
    assert (apple["regions"], apple["topics"], apple["form"]["handshape"]) == (["North"], ["Food"], "fist")
    assert entry(visitor, "CAT")["relations"] == [{"kind": "synonym", "id": IDS["DOG"], "gloss": "DOG"}]


def test_drafts_and_deleted_signs_are_for_editors(visitor, owner):
    assert visitor.get(f"{API}signs/{IDS['ÉTÉ']}/").status_code == 404
    assert visitor.get(f"{API}signs/{IDS['HAT']}/").status_code == 404
    assert "ÉTÉ" in owner.client.get(SIGNS).text
    assert "HAT" in owner.client.get("/admin/dictionary/deletedsign/").text


def test_references_are_found_by_the_fine_tuned_encoder(visitor):
    assert visitor.get(API).json()["encoder"] == KNOWN_TO_USERS["encoder"]
    assert [best_gloss(visitor, gloss) for gloss in ("APPLE", "CAT", "LOVE")] == ["APPLE", "CAT", "LOVE"]


def test_video_plays(visitor):
    [video] = entry(visitor, "CAT")["videos"]
    assert video["source"] == "Made up"
    assert visitor.get(video["url"]).content in stored_files()
    assert visitor.get(video["poster"]).content in stored_files()


def test_examples_keep_their_words_videos_and_pins(visitor, owner):
    [example] = visitor.get(f"{API}signs/{IDS['EAT']}/examples/").json()["results"]
    assert example["translations"] == {"en": "The cat eats apples."}
    assert [each["gloss"] for each in example["glosses"]] == ["CAT", "EAT", "APPLE"]
    assert visitor.get(example["video"]).content[4:8] == b"ftyp"
    assert visitor.get("/recordings/1/video.mp4").status_code == 404
    assert owner.client.get("/recordings/1/video.mp4").content in stored_files()
    pinned = owner.client.get("/admin/corpus/occurrence/?pinned__exact=1").text
    assert re.findall(r'field-label"><a [^>]*>([^<]*)', pinned) == ["APPLE"]


def test_history_and_merged_addresses_remain(visitor, owner):
    history = owner.client.get(f"{BENCH}signs/{IDS['CAT']}/history/").text
    assert "Imported from words.csv" in history
    assert "Merged with KITTEN" in history
    assert (
        visitor.get(f"/d/demo/signs/{IDS['KITTEN']}/").headers["Location"] == f"/d/demo/signs/{IDS['CAT']}/"
    )


def test_learner_keeps_their_list_and_progress(visitor):
    assert f"/signs/{IDS['CAT']}/" in visitor.get(KNOWN_TO_USERS["list"]).text
    visitor.cookies.set("learner", KNOWN_TO_USERS["learner"])
    page = visitor.get("/d/demo/learn/").text
    assert "Week 1" in page
    assert "Signs practised: 1" in page


def test_waiting_contribution_can_be_reviewed(visitor, owner):
    assert "Waiting" in visitor.get(KNOWN_TO_USERS["submissions"]["waiting"]).text
    queue = owner.client.get(f"{BENCH}contributions/").text
    [video] = re.findall(rf'"({BENCH}contributions/\d+/video)"', queue)
    assert owner.client.get(video).content in stored_files()


def test_accepted_contribution_can_still_be_withdrawn(visitor, owner):
    link = KNOWN_TO_USERS["submissions"]["accepted"]
    assert "Accepted" in visitor.get(link).text
    assert best_gloss(visitor, "accepted") == "DOG"
    assert len(entry(visitor, "DOG")["videos"]) == 1
    assert owner.post(link, {}).status_code == 200
    assert entry(visitor, "DOG")["videos"] == []


def test_queued_import_has_run(visitor):
    assert best_gloss(visitor, "ZEBRA") == "ZEBRA"


def test_queued_corpus_job_runs(visitor):
    [video] = until(lambda: entry(visitor, "BOOK")["videos"], seconds=60)
    assert visitor.get(video["url"]).status_code == 200


def test_no_queued_task_is_left(machine, server):
    unfinished = (
        "from django_tasks_db.models import DBTaskResult;"
        "print(DBTaskResult.objects.exclude(status='SUCCESSFUL').filter(run_after__year=2000).count())"
    )
    until(lambda: machine.manage("shell", "-v0", "-c", unfinished).stdout == "0\n", seconds=60)
    assert not (machine.data / "media" / "encoders" / "old.onnx").exists()


def test_finished_job_keeps_its_report(owner):
    page = html.unescape(owner.client.get(f"{BENCH}jobs/1/").text)
    assert "<h1>Suggest translations</h1>" in page
    assert "</strong> suggested translations" in page


def test_starter_keeps_the_editors_topics(visitor):
    page = visitor.get("/d/asl/learn/").text
    assert "Animals" in page
    assert "Colours" not in page


def test_fine_tuned_encoder_still_names_the_networks_weights():
    pytest.importorskip("torch", reason="needs the train extra")
    from recognition.encoder import Encoder
    from recognition.training.export import network_of

    with zipfile.ZipFile(VERSION_1 / "backup.zip") as backup:
        encoder = Encoder(backup.read(f"media/encoders/{KNOWN_TO_USERS['encoder']}.onnx"))
    assert network_of(encoder).whitening.out_features == encoder.size


def test_export_imports_back(client, db, tmp_path):
    with zipfile.ZipFile(VERSION_1 / "export.zip") as export:
        export.extractall(tmp_path)
    command("import_lexicon", tmp_path / "lexicon.csv")
    assert "23 new references" in command("import_signs", tmp_path / "signs")
    command("import_corpus", tmp_path / "corpus")
    apple = entries()["APPLE"]
    assert (apple.words("fr"), apple.notes, apple.columns["Origin"]) == (
        [["pomme"], ["cidre"]],
        "A note",
        "Old",
    )
    assert not entries()["ÉTÉ"].published
    assert client.get(f"{API}examples/").json()["count"] == 2
