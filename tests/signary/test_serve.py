import json
import socket
import subprocess
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from benchmarks.site import MANAGE, served_site
from recognition.clip import MAX_BYTES, write_clip

from ..clips import made_clip, write_folder


@pytest.fixture(scope="module")
def site():
    with served_site() as site:
        yield site


def search(site, slug, body):
    request = Request(
        f"{site.url}/api/v1/dictionaries/{slug}/search/", body, {"Content-Type": "application/json"}
    )
    with urlopen(request) as response:
        return [result["gloss"] for result in json.load(response)["results"]]


def test_new_site_listens_on_loopback_with_the_starter_and_no_account(site):
    assert site.url.startswith("http://127.0.0.1:")
    assert "createsuperuser" in site.greeting
    assert len(search(site, "asl", write_clip(made_clip()))) == 10


def test_import_reaches_every_running_worker(site, tmp_path):
    body = write_clip(made_clip("DOG"))
    for gloss in ("CAT", "DOG"):
        site.manage(
            "import_signs", write_folder(tmp_path, {f"{gloss}.json": made_clip(gloss)}), "--dictionary", "new"
        )
        assert {search(site, "new", body)[0] for _search in range(12)} == {gloss}


def test_sender_of_a_huge_clip_still_reads_the_refusal(site):
    with pytest.raises(HTTPError) as refusal:
        search(site, "asl", b" " * 4 * MAX_BYTES)
    assert (refusal.value.status, json.load(refusal.value)["code"]) == (413, "too_large")


def test_busy_port_gets_one_line(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        environment = site.environment | {"PORT": str(taken.getsockname()[1])}
        result = subprocess.run([*MANAGE, "serve"], env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "set PORT" in result.stderr
