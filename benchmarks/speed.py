"""Searches per second beside the paper's pipeline, and the time of each page, on the starter dictionary."""

import argparse
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from http.client import HTTPConnection
from pathlib import Path

import numpy as np

from recognition.clip import write_clip
from recognition.encoder import shipped_encoder
from recognition.formats.packs import read_pack
from tests.support.site import served_site

SEARCH = "/api/v1/dictionaries/asl/search/"
PAGES = [
    "/",
    "/d/asl/words/?q=eating",
    "/d/asl/browse/",
    "/d/asl/signs/500/",
    "/figures/1.svg",
    "/d/asl/form/?area=head&hands=1",
    "/api/v1/dictionaries/asl/signs/?q=shcool",
]
CLIPS, TURNS = 200, 5


def browser_bodies(packs: Path) -> list[bytes]:
    """Real clips, with a number for each body point that the pack lacks and a browser sends."""
    clips = [each.clip for each in read_pack(packs / "wlasl") if each.split == "test"][::10][:CLIPS]
    for clip in clips:
        pose = clip.points[:, :23]
        np.copyto(pose, pose[:, 11:13].mean(1, keepdims=True), where=np.isnan(pose))
        pose[..., 2] = -pose[..., 1]
    return [write_clip(clip) for clip in clips]


@dataclass
class Timing:
    port: int
    path: str
    clients: int = 1
    headers: dict[str, str] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)  # milliseconds
    seconds: float = 0

    def send(self, bodies: Sequence[bytes | None]) -> "Timing":
        started = time.perf_counter()
        with ThreadPoolExecutor(self.clients) as pool:
            list(pool.map(self.client, [bodies[number :: self.clients] for number in range(self.clients)]))
        self.seconds += time.perf_counter() - started
        return self

    def client(self, bodies: Sequence[bytes | None]) -> None:
        headers = {"Content-Type": "application/json", **self.headers}
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            for body in bodies:
                started = time.perf_counter()
                connection.request("POST" if body else "GET", self.path, body, headers)
                response = connection.getresponse()
                content = response.read()
                assert response.status == 200, (self.path, response.status, content[:300])
                self.waits.append((time.perf_counter() - started) * 1000)

    def __str__(self) -> str:
        p50, p95, p99 = np.percentile(self.waits, [50, 95, 99])
        return (
            f"{self.path} | {self.clients} clients | {len(self.waits) / self.seconds:.0f} a second | "
            f"p50 {p50:.1f} ms | p95 {p95:.1f} ms | p99 {p99:.1f} ms"
        )


def side_by_side(timings: list[Timing], bodies: list[bytes]) -> str:
    """They take turns, so that whatever else the machine does slows them alike."""
    for timing in timings:
        replace(timing, clients=8, waits=[]).send(bodies[:80])  # warms both workers
    for turn in range(TURNS):
        for timing in timings:
            timing.send(bodies[turn::TURNS])
    first, second = timings
    return f"{first}\n{second}\nThe first takes {first.seconds / second.seconds:.2f} times as long."


def encoder_time() -> str:
    session, rng = shipped_encoder().session, np.random.default_rng(0)
    both_views = {each.name: rng.random((2, *each.shape[1:]), np.float32) for each in session.get_inputs()}
    started = time.perf_counter()
    for _run in range(1000):
        session.run(None, both_views)
    return f"ONNX Runtime, a clip and its mirror image on one core: {time.perf_counter() - started:.2f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", type=Path)
    bodies = browser_bodies(parser.parse_args().packs)
    print(encoder_time())
    print(f"{len(bodies)} clips, of {np.median([len(body) for body in bodies]) / 1000:.0f} kB by median")
    with (
        served_site(SIGNARY_SEARCH_RATE="100000/s") as site,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        options = [
            "--workers=2",
            "--threads=8",
            "--preload",
            "--no-control-socket",
            "--log-level=warning",
            f"--bind=fd://{listener.fileno()}",
        ]
        command = [sys.executable, "-m", "gunicorn", *options, "benchmarks.paper_site:application"]
        with subprocess.Popen(command, env=site.environment, pass_fds=[listener.fileno()]) as server:
            try:
                port = listener.getsockname()[1]
                for clients, sent in [(1, bodies), (32, bodies * 4)]:
                    print(side_by_side([Timing(port, path, clients) for path in ("/paper/", SEARCH)], sent))
                print(Timing(port, "/d/asl/results/").send(bodies))
                for page in PAGES:
                    print(Timing(port, page).send([None] * 100))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
