"""Which commands migrate a database, after which the release that wrote it can no longer open it."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from signary.hosting.backups import MANIFEST
from tests.support.backups import rows_in
from tests.support.driving import written
from tests.support.services import Machine, until

from .sites import VERSION_1, copy_data_folder

pytestmark = pytest.mark.services


@pytest.fixture
def released(tmp_path):
    return Machine(copy_data_folder(tmp_path / "data"))


@pytest.fixture
def words(tmp_path):
    return written(tmp_path / "words.csv", "gloss,translation\nBIRD,bird\n")


def dump(machine):
    with closing(sqlite3.connect(machine.data / "signary.sqlite3")) as database:
        return list(database.iterdump())


@pytest.mark.parametrize(
    "arguments",
    [
        "export_lexicon out.csv",
        "export_dictionary out.zip",
        "import_lexicon words.csv --preview",
        "evaluate --out out.html",
        "train",
    ],
)
def test_command_refuses_an_earlier_database_and_leaves_it_alone(released, words, monkeypatch, arguments):
    monkeypatch.chdir(words.parent)
    before = dump(released)
    result = released.manage(*arguments.split(), "--dictionary", "demo", check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "earlier release" in result.stderr
    assert dump(released) == before
    assert not list(words.parent.glob("out.*"))


@pytest.mark.parametrize("command", ["import_lexicon", "import_signs", "import_corpus", "import_lsfb"])
def test_import_of_a_mistyped_path_migrates_nothing(released, tmp_path, command):
    before = dump(released)
    assert (
        released.manage(command, tmp_path / "typo.csv", "--dictionary", "demo", check=False).returncode == 1
    )
    assert dump(released) == before


def test_import_migrates_an_earlier_database(released, words, tmp_path):
    released.manage("import_lexicon", words, "--dictionary", "demo")
    released.manage("export_lexicon", tmp_path / "out.csv", "--dictionary", "demo")
    exported = (tmp_path / "out.csv").read_text()
    assert "BIRD" in exported
    assert "APPLE" in exported


def test_preview_leaves_a_new_data_folder_empty(words, tmp_path):
    machine = Machine(tmp_path / "data")
    assert "1 new signs" in machine.manage("import_lexicon", words, "--dictionary", "new", "--preview").stdout
    assert dump(machine) == ["BEGIN TRANSACTION;", "COMMIT;"]


def test_export_from_a_new_data_folder_says_that_it_has_no_dictionary(tmp_path):
    result = Machine(tmp_path).manage(
        "export_lexicon", tmp_path / "out.csv", "--dictionary", "a", check=False
    )
    assert "This site has: none" in result.stderr


def test_backup_of_an_earlier_database_is_the_one_that_its_release_made(released, tmp_path):
    before = dump(released)
    released.manage("backup", tmp_path / "backup.zip")
    assert dump(released) == before
    assert contents(tmp_path / "backup.zip") == contents(VERSION_1 / "backup.zip")


def contents(backup):
    with zipfile.ZipFile(backup) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        found = {name: archive.read(name) for name in archive.namelist() if name.startswith("media/")}
        found |= {label: rows_in(archive, label) for label in manifest["tables"]}
    return found, sorted(manifest["migrations"])


def test_backup_refuses_a_later_database(released, tmp_path):
    with closing(sqlite3.connect(released.data / "signary.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'dictionary', '9999_later', '2099-01-01')"
        )
    assert "later release" in released.manage("backup", tmp_path / "backup.zip", check=False).stderr
    assert not (tmp_path / "backup.zip").exists()


def test_job_worker_leaves_queued_tasks_until_the_database_is_migrated(released):
    def queued():
        return [line for line in dump(released) if "'READY'" in line and "2000-01-01" in line]

    before = queued()
    with released.start("work") as worker:
        until(lambda: "waiting for `serve`" in worker.log.read_text(), seconds=60)
        assert queued() == before != []
        released.manage("migrate")
        until(lambda: not queued(), seconds=60)
