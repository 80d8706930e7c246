"""Kills a site's processes, crashes its database and fills its disk, then checks that nothing was lost.

python -m benchmarks.failures PACK [TRIAL ...]

It needs FFmpeg and PostgreSQL, and root to mount a small disk.
"""

import argparse
import json
import sqlite3
import subprocess
import tempfile
import threading
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import av
import httpx
import psutil
import psycopg

from recognition.clip import write_clip
from recognition.formats.packs import read_pack
from tests.support.services import Editor, Machine, Server, kill, postgres_server, search, until

CLIPS = 700
RECORDED = "SELECT count(*) FROM dictionary_reference WHERE NOT computed"
VECTORS = "SELECT count(*) FROM dictionary_vectors"
HALF_MADE = f"""{RECORDED} AND tracking > 0 AND (
    id NOT IN (SELECT reference_id FROM dictionary_landmarks)
    OR id NOT IN (SELECT reference_id FROM dictionary_vectors)
    OR id NOT IN (SELECT reference_id FROM dictionary_description))"""
EMPTY_SIGNS = """SELECT count(*) FROM dictionary_sign
    WHERE gloss LIKE 'CLIP-%' AND id NOT IN (SELECT sign_id FROM dictionary_reference)"""


class Trial:
    def __init__(self, folder: Path, clips: list[bytes]) -> None:
        self.folder, self.clips, self.machine = folder, clips, Machine(folder / "data")

    def rows(self, sql: str) -> list[Any]:
        url, file = self.machine.environment["DATABASE_URL"], self.machine.data / "signary.sqlite3"
        database: Any = psycopg.connect(url) if url else sqlite3.connect(file, timeout=30)
        with closing(database), database:
            cursor = database.execute(sql)
            return [row[0] for row in cursor] if cursor.description else []

    def number(self, sql: str) -> int:
        return self.rows(sql)[0]

    @contextmanager
    def site(self) -> Iterator[tuple[Server, Editor]]:
        with self.machine.serve() as server:
            client = server.visitor()
            self.machine.create_owner()
            yield server, Editor(client)

    def zip_of_clips(self) -> Path:
        with zipfile.ZipFile(path := self.folder / "clips.zip", "w") as archive:
            for number, clip in enumerate(self.clips):
                archive.writestr(f"CLIP-{number}.json", clip)
        return path

    def video(self, seconds: int) -> Path:
        source, path = f"testsrc2=size=1280x720:duration={seconds}", self.folder / "FILM.avi"
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-q:v", "5", path], check=True)
        return path

    def outcome(self) -> str:
        return until(
            lambda: self.rows("SELECT state FROM dictionary_job WHERE state IN ('done', 'failed')"), 300
        )[0]

    def check_whole(self) -> None:
        assert not self.number(HALF_MADE) and not self.number(EMPTY_SIGNS)

    def check_imported(self, server: Server) -> None:
        assert self.outcome() == "done", server.log.read_text()
        self.check_whole()
        [report] = self.rows("SELECT CAST(report AS text) FROM dictionary_job")
        # Some real clips show no hands, and the report names each.
        assert self.number(RECORDED) == len(self.clips) - len(json.loads(report)["refused"]), report
        assert (
            search(server.visitor(), self.clips[-1]).json()["results"][0]["gloss"]
            == f"CLIP-{len(self.clips) - 1}"
        )

    def check_video(self, source: Path, seconds: int) -> None:
        assert self.outcome() == "done"
        [web], [original] = (
            self.rows(f"SELECT {part} FROM dictionary_video") for part in ("web", "original")
        )
        assert (self.machine.data / "media" / original).read_bytes() == source.read_bytes()
        with av.open(self.machine.data / "media" / web) as container:
            assert sum(1 for _frame in container.decode(video=0)) == 25 * seconds


def job_worker(server: Server) -> psutil.Process:
    children = psutil.Process(server.process.pid).children
    return until(lambda: [each for each in children() if "work" in each.cmdline()])[0]


def server_killed_in_an_import(trial: Trial) -> str:
    with trial.site() as (server, editor):
        assert editor.upload("asl", trial.zip_of_clips()).is_redirect
        until(lambda: trial.number(RECORDED))
        assert editor.add_sign("ACKNOWLEDGED").is_redirect
        kill(server.process)
    before = trial.number(RECORDED)
    trial.check_whole()
    with trial.machine.serve() as server:
        trial.check_imported(server)
    assert before < trial.number(RECORDED) and "ACKNOWLEDGED" in trial.rows(
        "SELECT gloss FROM dictionary_sign"
    )
    return f"killed at {before} references; went on by itself to {trial.number(RECORDED)}"


def worker_killed_in_a_transcode(trial: Trial) -> str:
    with trial.site() as (server, editor):
        source = trial.video(10)
        assert editor.upload("asl", source).is_redirect
        worker = job_worker(server)
        until(lambda: any(each.path.endswith(".mp4") for each in worker.open_files()))
        worker.kill()
        assert not trial.number(RECORDED) and not trial.number("SELECT count(*) FROM dictionary_video")
        trial.check_video(source, 10)
    return "nothing was stored; a new worker converted every frame"


def server_killed_in_a_reindex(trial: Trial) -> str:
    trial.machine.manage("import_signs", trial.zip_of_clips(), "--dictionary", "own", check=False)
    recorded = trial.number(RECORDED)
    trial.rows("DELETE FROM dictionary_vectors")  # as a release with a new encoder finds them
    with trial.machine.serve() as server:
        until(lambda: trial.number(VECTORS))
    before = trial.number(VECTORS)
    assert before < recorded
    with trial.machine.serve() as server:
        best = search(server.visitor(), trial.clips[-1], "own").json()["results"][0]
    trial.check_whole()
    assert best["gloss"] == f"CLIP-{len(trial.clips) - 1}"
    return f"killed at {before} of {recorded} vectors; the next start made the rest"


def database_crashed_under_load(trial: Trial) -> str:
    statuses, acknowledged, done = Counter[int](), set(), threading.Event()

    def load(request: Callable[[str], httpx.Response]) -> None:
        for gloss in map("NEW-{}".format, count()):
            statuses[(answer := request(gloss)).status_code] += 1
            if answer.is_redirect:
                acknowledged.add(gloss)
            if done.wait(0.1):
                return

    with postgres_server() as postgres, ThreadPoolExecutor() as pool:
        trial.machine.environment["DATABASE_URL"] = postgres.new_database("site")
        with trial.site() as (server, editor):
            assert editor.upload("asl", trial.zip_of_clips()).is_redirect
            visitor = server.visitor()
            runs = [
                pool.submit(load, editor.add_sign),
                pool.submit(load, lambda _: search(visitor, trial.clips[-1])),
            ]
            try:
                until(lambda: trial.number(RECORDED))
                postgres.crash()
                time.sleep(3)
                postgres.start()
                before = trial.number(RECORDED)
                trial.check_whole()
                trial.outcome()
            finally:
                done.set()
            for run in runs:
                run.result()
            trial.check_imported(server)
            assert before < trial.number(RECORDED)
            assert acknowledged <= set(trial.rows("SELECT gloss FROM dictionary_sign"))
            assert statuses.keys() == {200, 302, 503}, (statuses, server.log.read_text()[-5000:])
    return (
        f"all {len(acknowledged)} acknowledged edits kept; the import went on from {before}; {dict(statuses)}"
    )


def disk_full(trial: Trial) -> str:
    (data := trial.machine.data).mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=150m", "tmpfs", data], check=True)
    try:
        with trial.site() as (server, editor):
            edits = {f"NEW-{number}": editor.add_sign(f"NEW-{number}").status_code for number in range(10)}
            job = editor.upload("asl", source := trial.video(10)).headers["Location"]
            subprocess.run(["cp", "/dev/zero", data / "ballast"], stderr=subprocess.DEVNULL)
            edits |= {f"NEW-{each}": editor.add_sign(f"NEW-{each}").status_code for each in range(10, 50)}
            assert 503 in edits.values() and set(edits.values()) <= {302, 503}, server.log.read_text()[-5000:]
            assert editor.upload("asl", source).status_code == 503
            assert search(server.visitor(), trial.clips[-1]).is_success
            until(
                lambda: (
                    "No space left" in server.log.read_text().partition("Job 1 stopped")[2]
                    or "job worker is waiting" in server.log.read_text()
                )
            )
            (data / "ballast").unlink()
            kept = set(trial.rows("SELECT gloss FROM dictionary_sign WHERE gloss LIKE 'NEW-%'"))
            assert kept == {gloss for gloss, status in edits.items() if status == 302}
            if trial.outcome() == "failed":
                editor.post(job, {"retry": ""})
            trial.check_video(source, 10)
            assert editor.add_sign("AFTERWARDS").is_redirect and trial.rows("PRAGMA integrity_check") == [
                "ok"
            ]
    finally:
        subprocess.run(["umount", "--lazy", data], check=True)
    return f"{len(kept)} edits kept, {len(edits) - len(kept)} refused; searches went on; the job finished"


TRIALS = {
    "import": server_killed_in_an_import,
    "transcode": worker_killed_in_a_transcode,
    "reindex": server_killed_in_a_reindex,
    "database": database_crashed_under_load,
    "disk": disk_full,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path, help=f"a landmark pack of at least {CLIPS} clips")
    parser.add_argument("trials", nargs="*", help=f"by default all: {', '.join(TRIALS)}")
    options = parser.parse_args()
    clips = [write_clip(each.clip) for each in read_pack(options.pack)[:CLIPS]]
    for name in options.trials or TRIALS:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {TRIALS[name](Trial(Path(folder), clips))}", flush=True)


if __name__ == "__main__":
    main()
