"""Two web nodes and a job worker, which share only PostgreSQL and a bucket."""

import json
import re
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from recognition.clip import write_clip
from tests.support.clips import made_clip, write_folder
from tests.support.corpus import srt
from tests.support.driving import written
from tests.support.services import Editor, Machine, search, until
from tests.support.videos import counting_video, made_video, seconds_shown

pytestmark = pytest.mark.services
CLIP = write_clip(made_clip("ZEBRA", 1))
RATE = 20


@pytest.fixture(scope="module")
def site(postgres, bucket, tmp_path_factory):
    """A draft sign's video is uploaded to one node, and imported by the worker."""
    folder, url = tmp_path_factory.mktemp("nodes"), postgres.new_database("nodes")
    settings = bucket | {"DATABASE_URL": url, "SIGNARY_SEARCH_RATE": f"{RATE}/day"}
    machines = [Machine(folder / name, **settings) for name in "abc"]

    def sql(query):
        with psycopg.connect(url) as database:
            cursor = database.execute(query)
            return cursor.fetchone() if cursor.description else None

    with ExitStack() as stack:
        # All at once, on an empty database.
        servers = [stack.enter_context(machine.serve("--no-jobs")) for machine in machines[:2]]
        worker = stack.enter_context(machines[2].start("work"))
        visitors = [server.visitor() for server in servers]
        machines[0].create_owner()
        editor, video = Editor(servers[0].visitor()), made_video(folder / "ZEBRA-2.avi", codec="mpeg4")
        write_folder(folder, {"ZEBRA-2.json": made_clip("ZEBRA")})
        assert editor.upload("asl", video, video.with_suffix(".json"), draft=True).is_redirect
        job = until(lambda: sql("SELECT state, report FROM dictionary_job WHERE state IN ('done', 'failed')"))
        assert job[0] == "done", (job, worker.log.read_text())
        reference, sign = sql("SELECT id, sign_id FROM dictionary_reference WHERE video_id IS NOT NULL")
        yield SimpleNamespace(
            machines=machines,
            servers=servers,
            visitors=visitors,
            editor=editor,
            sql=sql,
            sign=sign,
            video=video,
            media=f"/references/{reference}/",
        )


def test_publishing_and_withdrawing_on_one_node_shows_at_once_on_the_other(site):
    other = site.visitors[1]

    def shown():
        words = other.get("/api/v1/dictionaries/asl/signs/?q=ZEBRA-2").json()["results"]
        return [
            site.sign in [each["id"] for each in search(other, CLIP).json()["results"]],
            site.sign in [each["id"] for each in words],
            other.get(f"/d/asl/signs/{site.sign}/").is_success,
            other.get(f"{site.media}video.mp4").is_success,
        ]

    for action in ("unpublish", "publish", "unpublish"):
        assert site.editor.act(action, site.sign).is_redirect
        assert shown() == [action == "publish"] * 4


def test_both_nodes_serve_the_video_themselves(site, bucket):
    site.editor.act("publish", site.sign)
    whole = site.visitors[0].get(f"{site.media}video.mp4").content
    assert whole[4:8] == b"ftyp"
    for visitor in site.visitors:
        part = visitor.get(f"{site.media}video.mp4", headers={"Range": "bytes=100-299"})
        assert (part.status_code, part.content) == (206, whole[100:300])
        assert visitor.get(f"{site.media}poster.jpg").content[:2] == b"\xff\xd8"
        page = visitor.get(f"/d/asl/signs/{site.sign}/").text
        assert f'"{site.media}video.mp4' in page and bucket["SIGNARY_S3_URL"] not in page
    assert not any((machine.data / "media").exists() for machine in site.machines)


def test_draft_media_and_originals_are_for_editors_on_either_node(site, bucket):
    site.editor.act("unpublish", site.sign)
    signed_in = site.servers[1].visitor()
    signed_in.cookies = site.editor.client.cookies
    for part in ("video.mp4", "poster.jpg", "original"):
        assert [each.get(site.media + part).status_code for each in (*site.visitors, signed_in)] == [
            404,
            404,
            200,
        ]
    assert signed_in.get(f"{site.media}original").content == site.video.read_bytes()
    [name] = site.sql("SELECT web FROM dictionary_video")
    assert httpx.get(f"{bucket['SIGNARY_S3_URL']}/media/{name}", trust_env=False).status_code == 403


def test_rate_limit_holds_across_nodes(site):
    site.sql("DELETE FROM rate_counts")
    answers = [search(site.visitors[turn % 2], CLIP).status_code for turn in range(RATE + 2)]
    site.sql("DELETE FROM rate_counts")
    assert answers == [200] * RATE + [429] * 2


def test_nodes_outlive_the_database_and_log_no_landmarks(site, postgres):
    def answers():
        return {
            answer.status_code
            for each in site.visitors
            for answer in (search(each, CLIP), each.get("/"), each.get("/health/"), each.get("/ready/"))
        }

    assert search(site.visitors[0], CLIP[:-9]).status_code == 400
    postgres.crash()
    try:
        assert answers() == {503}
    finally:
        postgres.start()
    assert answers() == {200}
    logs = "".join(server.log.read_text() for server in site.servers)
    numbers = set(re.findall(r"0\.\d{4,}", json.dumps(json.loads(CLIP)["frames"])))
    assert "/search/" in logs and numbers and not numbers & set(re.findall(r"0\.\d{4,}", logs))


def test_node_is_not_ready_without_its_bucket(bucket, client, db, settings):
    options = {
        "endpoint_url": bucket["SIGNARY_S3_URL"],
        "access_key": bucket["AWS_ACCESS_KEY_ID"],
        "secret_key": bucket["AWS_SECRET_ACCESS_KEY"],
    }
    for name, status in (("media", 200), ("misspelt", 503)):
        storage = {"BACKEND": "signary.hosting.s3.Bucket", "OPTIONS": options | {"bucket_name": name}}
        settings.STORAGES = settings.STORAGES | {"default": storage}
        assert client.get("/ready/").status_code == status


def test_example_is_cut_from_the_bucket_and_goes_with_its_signer(site, tmp_path):
    counting_video(tmp_path / "talk.mp4", seconds=6)
    subtitles = written(tmp_path / "talk.srt", srt("", "Hello.", seconds=2))
    site.machines[2].manage("import_corpus", subtitles, "--dictionary", "asl", "--signer", "S9")
    [example] = site.visitors[0].get("/api/v1/dictionaries/asl/examples/").json()["results"]
    assert [seconds_shown(each.get(example["video"]).content) for each in site.visitors] == [{2, 3}] * 2
    count = "from dictionary.videos.storage import stored_names; print(len(list(stored_names('excerpts'))))"
    counts = [site.machines[2].manage("shell", "-v0", "-c", count).stdout]
    site.editor.post("/admin/workbench/asl/signers/", {"signer": "S9"})
    counts.append(site.machines[2].manage("shell", "-v0", "-c", count).stdout)
    assert counts == ["1\n", "0\n"]
