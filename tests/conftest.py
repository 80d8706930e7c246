from pathlib import Path

import pytest
from django.db import connection
from django.test import Client
from hypothesis import settings

from dictionary.api import throttling
from dictionary.models import Dictionary, Reference, Sense, Translation
from recognition.formats.packs import read_pack
from tests.support import services
from tests.support.clips import SIGNS, made_clip, write_folder
from tests.support.corpus import elan
from tests.support.driving import add_clips, command
from tests.support.videos import made_video

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter):
    if connection.vendor != "postgresql":
        terminalreporter.write_line("This run used SQLite. To test on PostgreSQL, set DATABASE_URL.")


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip("needs real landmarks and videos in ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def wlasl(shared_data):
    return read_pack(shared_data / "landmarks" / "wlasl")


@pytest.fixture(scope="session")
def include50(shared_data):
    return read_pack(shared_data / "landmarks" / "include50")


@pytest.fixture(scope="session")
def postgres():
    if not services.INITDB:
        pytest.skip("needs PostgreSQL's programs: on Debian, install postgresql")
    with services.postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def bucket():
    if not services.WEED:
        pytest.skip("needs `weed` on PATH: install seaweedfs from conda-forge")
    with services.bucket_server() as settings:
        yield settings


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason="needs the train extra")


@pytest.fixture
def files(shared_data):
    return shared_data / "files"


@pytest.fixture
def editor(demo, django_user_model):
    """A client that is signed in as an editor of the demo dictionary, and has no other rights."""
    user = django_user_model.objects.create_user("ada", is_staff=True)
    demo.editors.add(user)
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    # With PostgreSQL the counts go with the test's transaction.
    if connection.vendor == "sqlite":
        throttling.execute(f"DELETE FROM {throttling.TABLE}")


@pytest.fixture
def demo(db, tmp_path):
    """A dictionary of twelve made-up signs, of which the first has words."""
    dictionary = Dictionary.objects.create(slug="demo", name="Demo Sign Language", written_languages="en, fr")
    add_clips(
        dictionary, write_folder(tmp_path / "demo", {f"{gloss}.json": made_clip(gloss) for gloss in SIGNS})
    )
    sense = Sense.objects.create(sign=dictionary.signs.get(gloss=SIGNS[0]))
    Translation.objects.create(sense=sense, language="en", text="apple")
    Translation.objects.create(sense=sense, language="fr", text="pomme")
    dictionary.refresh_from_db()
    return dictionary


@pytest.fixture
def colleague(demo, django_user_model):
    """A second editor of the demo dictionary."""
    user = django_user_model.objects.create_user("bo", is_staff=True)
    demo.editors.add(user)
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def story(demo, tmp_path):
    made_video(tmp_path / "corpus" / "STORY.MP4", seconds=4)
    command(
        "import_corpus",
        path := elan(tmp_path / "corpus" / "story.eaf"),
        "--source",
        "Our corpus",
        "--publish",
    )
    return path


@pytest.fixture
def filmed(demo, tmp_path):
    folder = write_folder(tmp_path / "filmed", {"ZEBRA.json": made_clip("ZEBRA")})
    made_video(folder / "ZEBRA.mp4")
    command(
        "import_signs",
        folder,
        "--source",
        "Deaf Club",
        "--licence",
        "CC BY 4.0",
        "--signer",
        "Zoé",
        "--publish",
    )
    return Reference.objects.get(sign__gloss="ZEBRA")
