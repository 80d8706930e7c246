"""A site that is being edited moves from SQLite and a folder to PostgreSQL and a bucket, and back."""

import json
import sqlite3
import threading
import zipfile
from contextlib import closing
from itertools import count

import psycopg
import pytest
from django.core.management import CommandError, call_command

from recognition.clip import write_clip
from signary.hosting.backups import MANIFEST
from tests.support.backups import rows_in
from tests.support.clips import made_clip, write_folder
from tests.support.corpus import elan
from tests.support.services import Editor, Machine, search
from tests.support.videos import made_video

pytestmark = pytest.mark.services

# A site with its own "asl" gets no starter, which would only slow this down.
FILL = """
from django.core.management import call_command
from django.contrib.auth.models import User
from dictionary.models import *
from learning.models import Learner
call_command("import_signs", "{0}/signs", "--dictionary", "asl")
call_command("import_corpus", "{0}/corpus/story.eaf", "--dictionary", "asl")
call_command("createsuperuser", "--noinput", "--username", "owner", "--email", "")
Dictionary.objects.get(slug="asl").editors.add(User.objects.get())
Sign.objects.filter(gloss="CAT").update(notes="100% 'é' \\\\ 🤟", columns={{"b": "1", "a": "null"}})
Sign.objects.bulk_create(Sign(dictionary_id=1, gloss=f"MANY-{{each}}") for each in range(600))
Learner.objects.create(digest="someone")
"""


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """For the session: tests that use Django's database run apart from the others."""
    return tmp_path_factory.mktemp("backups")


@pytest.fixture(scope="session")
def original(folder):
    """It leaves two backups: `busy.zip`, made during edits, and `still.zip`, of the site as it is now."""
    write_folder(folder / "signs", {f"{gloss}.json": made_clip(gloss) for gloss in ("CAT", "ÉTÉ")})
    made_video(folder / "signs" / "CAT.mp4")
    made_video(folder / "corpus" / "story.mp4", seconds=4)
    elan(folder / "corpus" / "story.eaf")
    machine, done, answers = Machine(folder / "original"), threading.Event(), []
    machine.manage("shell", "-c", FILL.format(folder))
    with machine.serve("--no-jobs") as server:
        editor = Editor(server.visitor())
        assert editor.send("asl", folder / "signs" / "CAT.mp4").is_redirect  # a job that waits
        assert editor.add_sign("NEW-0").is_redirect

        def edit():
            for number in count(1):
                answers.append(editor.add_sign(f"NEW-{number}").status_code)
                if done.is_set():
                    return

        (editing := threading.Thread(target=edit)).start()
        try:
            machine.manage("backup", folder / "busy.zip")
        finally:
            done.set()
            editing.join()
        assert set(answers) == {302}
        machine.manage("backup", folder / "still.zip")
    return machine


def query(machine, sql):
    url = machine.environment["DATABASE_URL"]
    with closing(
        psycopg.connect(url) if url else sqlite3.connect(machine.data / "signary.sqlite3")
    ) as database:
        return database.execute(sql).fetchall()


def contents(machine):
    """Read without the code under test."""

    def plain(value):  # PostgreSQL reorders an object's keys
        return json.loads(value) if isinstance(value, str) and value[:2] in ('{"', "[{", "[[") else value

    names = {name for (name,) in query(machine, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    tables = {
        name: [list(map(plain, row)) for row in query(machine, f"SELECT * FROM {name} ORDER BY 1")]
        for name in names - {"django_session", "django_migrations", "sqlite_sequence"}
    }
    media = machine.data / "media"
    return tables | {str(path.relative_to(media)): path.read_bytes() for path in media.rglob("*.*")}


def test_site_moves_to_postgresql_and_a_bucket_and_back_unchanged(original, folder, postgres, bucket):
    moved = Machine(folder / "moved", DATABASE_URL=postgres.new_database("moved"), **bucket)
    moved.manage("restore", folder / "still.zip")
    moved.manage("backup", folder / "moved.zip")
    (back := Machine(folder / "back")).manage("restore", folder / "moved.zip")
    before, after = contents(original), contents(back)
    assert sum(name.endswith(".mp4") for name in before) == 5
    assert [name for name in before | after if before.get(name) != after.get(name)] == []
    with moved.serve("--no-jobs") as server:
        visitor = server.visitor()
        best = search(visitor, write_clip(made_clip("CAT", 1)), "asl").json()["results"][0]
        [video] = visitor.get(f"/api/v1/dictionaries/asl/signs/{best['id']}/").json()["videos"]
        assert (best["gloss"], visitor.get(video["url"]).content in before.values()) == ("CAT", True)
        assert Editor(visitor).add_sign("AFTERWARDS").is_redirect  # the password, and the next free id


def test_backup_made_during_edits_is_of_one_moment(original, folder):
    with zipfile.ZipFile(folder / "busy.zip") as archive:
        signs = {row["id"] for row in rows_in(archive, "dictionary.Sign") if row["gloss"].startswith("NEW-")}
        assert signs and signs == {
            row["sign_id"] for row in rows_in(archive, "dictionary.Edit") if row["editor_id"]
        }
        assert signs == {int(row["object_id"]) for row in rows_in(archive, "admin.LogEntry")}


def test_site_in_use_is_not_overwritten(original, folder, django_user_model):
    django_user_model.objects.create_user("ada")
    with pytest.raises(CommandError, match="already in use"):
        call_command("restore", folder / "still.zip")
    assert django_user_model.objects.get().username == "ada"


def test_failed_backup_leaves_the_last_one(original, folder, monkeypatch, db):
    def fill_disk(file):
        file.write(b"half")
        raise OSError("No space left on device")

    monkeypatch.setattr("signary.management.commands.backup.back_up", fill_disk)
    before = set(folder.iterdir()), (folder / "busy.zip").read_bytes()
    with pytest.raises(CommandError, match="No backup was made: No space"):
        call_command("backup", folder / "busy.zip")
    assert (set(folder.iterdir()), (folder / "busy.zip").read_bytes()) == before


def rewritten(source, path, changes):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return path.read_bytes()


def test_bad_archive_is_refused_before_anything_is_written(original, folder, db, settings):
    settings.MEDIA_ROOT = folder / "untouched"
    good, bad = folder / "still.zip", folder / "bad.zip"
    whole, manifest = good.read_bytes(), json.loads(zipfile.Path(good, MANIFEST).read_text())
    place = whole.rindex(b"ftyp")  # in the last video
    for content, cause in [
        (whole[:-1000], "damaged"),
        (whole[:place] + b"x" + whole[place + 1 :], "damaged"),
        (rewritten(good, bad, {MANIFEST: None}), "not a Signary backup"),
        (rewritten(good, bad, {MANIFEST: "[]"}), "not a Signary backup"),
        (rewritten(good, bad, {"tables/dictionary.Sign/0": None}), "damaged"),
        (rewritten(good, bad, {"media/../outside": "x"}), "damaged"),
        (rewritten(good, bad, {MANIFEST: json.dumps(manifest | {"format": 99})}), "later release"),
    ]:
        bad.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            call_command("restore", bad)
        assert not settings.MEDIA_ROOT.exists()
