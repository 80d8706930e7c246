import hashlib
import json
import socket
import ssl
import subprocess
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import httpx
import pytest

from recognition.clip import MAX_BYTES, write_clip
from signary.hosting.local_https import certificate_for
from tests.support.clips import made_clip, write_folder
from tests.support.services import Machine
from tests.support.site import MANAGE, served_site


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
            "import_signs",
            write_folder(tmp_path, {f"{gloss}.json": made_clip(gloss)}),
            "--dictionary",
            "new",
            "--publish",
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


@pytest.mark.services
def test_lan_serves_https_with_the_certificate_that_it_names(tmp_path):
    with Machine(tmp_path).serve("--lan", "--no-jobs") as server:
        url, certificate = server.url, tmp_path / "lan.pem"
        trusting = ssl.create_default_context(cafile=certificate)
        page = httpx.get(f"{url}/admin/login/", verify=trusting, trust_env=False, timeout=60)
        assert url.startswith("https://") and "Secure" in page.headers["Set-Cookie"]
        shown = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((page.url.host, page.url.port)))
        assert hashlib.sha256(shown).digest().hex(" ").upper() in server.log.read_text()
        assert certificate.stat().st_mode & 0o077 == 0


def test_certificate_is_made_anew_only_for_a_new_address(tmp_path):
    first, fewer, more = (
        certificate_for(addresses, tmp_path / "lan.pem")
        for addresses in (["192.168.1.2", "127.0.0.1"], ["127.0.0.1"], ["192.168.1.3"])
    )
    assert first == fewer != more
