"""Searches per second beside the paper's pipeline, and the time of each page, on the starter dictionary."""

import argparse
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import numpy as np

from recognition.clip import write_clip
from recognition.encoder import shipped_encoder
from recognition.packs import read_pack

from .site import served_site

SEARCH = "/api/v1/dictionaries/asl/search/"
PAGES = [
    "/",
    "/d/asl/words/?q=eating",
    "/d/asl/browse/",
    "/d/asl/signs/500/",
    "/figures/1.svg",
    "/api/v1/dictionaries/asl/signs/?q=shcool",
]
CLIPS = 200


def browser_bodies(packs: Path) -> list[bytes]:
    """Real clips, with a number for each body point that the pack lacks and a browser sends."""
    clips = [each.clip for each in read_pack(packs / "wlasl") if each.split == "test"][::10][:CLIPS]
    for clip in clips:
        pose = clip.points[:, :23]
        np.copyto(pose, pose[:, 11:13].mean(1, keepdims=True), where=np.isnan(pose))
        pose[..., 2] = -pose[..., 1]
    return [write_clip(clip) for clip in clips]


def timed(port: int, path: str, bodies: list[bytes] | list[None], clients: int = 1) -> str:
    def client(number: int) -> list[float]:
        connection, waits = HTTPConnection("127.0.0.1", port), []
        for body in bodies[number::clients]:
            started = time.perf_counter()
            connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            content = response.read()
            assert response.status == 200, content
            waits.append(time.perf_counter() - started)
        return waits

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        waits = np.concatenate(list(pool.map(client, range(clients)))) * 1000
    rate = len(waits) / (time.perf_counter() - started)
    return (
        f"{path} | {clients} clients | {rate:.0f} a second | "
        f"p50 {np.median(waits):.1f} ms | p99 {np.percentile(waits, 99):.1f} ms"
    )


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
                for path in ("/paper/", SEARCH):
                    timed(port, path, bodies, clients=8)  # warms both workers
                    print(timed(port, path, bodies), timed(port, path, bodies * 4, clients=32), sep="\n")
                print(timed(port, "/d/asl/results/", bodies))
                for page in PAGES:
                    print(timed(port, page, [None] * 200))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
