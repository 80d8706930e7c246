"""Real processes to run a site on, and to kill: PostgreSQL, an S3 server, web nodes and job workers."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import boto3
import httpx
import psycopg

from .site import MANAGE

INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
WEED = shutil.which("weed")
SIGNS = "/admin/dictionary/sign/"
OWNER, PASSWORD = "owner", "a long test password"
Found = TypeVar("Found")


def until(found: Callable[[], Found | None], seconds: float = 120) -> Found:
    deadline = time.monotonic() + seconds
    while not (result := found()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} seconds for {found}")
        time.sleep(0.05)
    return result


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@contextmanager
def running(command: list[str], log: Path, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """In a process group of its own, which is killed at the end."""
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        yield process
    finally:
        kill(process)


def kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@dataclass(frozen=True)
class Postgres:
    folder: Path
    port: int

    def run(self, program: str, *arguments: str) -> None:
        assert INITDB
        subprocess.run(
            [Path(INITDB).resolve().with_name(program), "-D", self.folder, *arguments],
            user=self.folder.owner() if os.getuid() == 0 else None,
            cwd="/",
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self.run("pg_ctl", "start", "--wait", "-l", str(self.folder / "log"), "-o", options)

    def crash(self) -> None:
        self.run("pg_ctl", "stop", "--mode", "immediate")

    def new_database(self, name: str) -> str:
        server = f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@contextmanager
def postgres_server() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        if os.getuid() == 0:  # as which PostgreSQL refuses to run
            shutil.chown(folder, "postgres")
        server = Postgres(Path(folder), *free_ports(1))
        server.run(
            "initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C", "--no-sync"
        )
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def bucket_server() -> Iterator[dict[str, str]]:
    """SeaweedFS with one private bucket. Yields the variables by which a site uses it."""
    key, secret = "signary", "a-test-secret"
    names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = free_ports(len(names))
    url = f"http://127.0.0.1:{ports[0]}"
    with tempfile.TemporaryDirectory() as folder:
        user = {"name": key, "credentials": [{"accessKey": key, "secretKey": secret}], "actions": ["Admin"]}
        Path(folder, "users.json").write_text(json.dumps({"identities": [user]}))
        command = [
            *(str(WEED), "server", "-s3", "-s3.config=users.json", "-dir=.", "-s3.port.iceberg=0"),
            *("-ip=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=64"),
            *("-master.raftHashicorp", "-master.electionTimeout=1s", "-volume.minFreeSpace=100MiB"),
            *(f"-s3.localSocket={folder}/s3", f"-filer.localSocket={folder}/filer"),
            *(f"-{name}={port}" for name, port in zip(names, ports, strict=True)),
        ]
        with running(command, Path(folder, "log"), cwd=folder):
            until(lambda: status_of(url))
            client = boto3.client(
                "s3", "us-east-1", endpoint_url=url, aws_access_key_id=key, aws_secret_access_key=secret
            )
            client.create_bucket(Bucket="media")
            yield {
                "SIGNARY_S3_BUCKET": "media",
                "SIGNARY_S3_URL": url,
                "SIGNARY_SECRET_KEY": "the same on every node",
                "AWS_ACCESS_KEY_ID": key,
                "AWS_SECRET_ACCESS_KEY": secret,
                "AWS_EC2_METADATA_DISABLED": "true",
            }


def status_of(url: str) -> int | None:
    with suppress(httpx.TransportError):
        return httpx.get(url, verify=False, trust_env=False).status_code
    return None


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def url(self) -> str:
        """On loopback. It waits for the server to say it."""

        def said() -> re.Match[str] | None:
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"https?://127\.0\.0\.1:\d+(?=\n)", self.log.read_text())

        return until(said)[0]

    def visitor(self) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=90, trust_env=False)


class Machine:
    """A data folder and its settings."""

    def __init__(self, data: Path, **settings: str) -> None:
        self.data = data
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "signary.settings",
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
            "SIGNARY_DATA": str(data),
            "DATABASE_URL": "",
            **settings,
        }

    def manage(self, *arguments: str | Path, check: bool = True) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([*MANAGE, *arguments], env=self.environment, capture_output=True, text=True)
        assert not (check and result.returncode), result.stderr
        return result

    def create_owner(self) -> None:
        self.manage("createsuperuser", "--noinput", "--username", OWNER, "--email", "")

    @contextmanager
    def start(self, *arguments: str) -> Iterator[Server]:
        with tempfile.TemporaryDirectory() as folder:
            log, environment = Path(folder, "log"), self.environment | {"TMPDIR": folder}
            with running([*MANAGE, *arguments], log, env=environment) as process:
                yield Server(process, log)

    def serve(self, *arguments: str, workers: int = 1) -> AbstractContextManager[Server]:
        return self.start("serve", "--port", "0", "--workers", str(workers), *arguments)


class Editor:
    """The owner, in the admin. Each method returns the response, which is a redirect if it worked."""

    def __init__(self, client: httpx.Client) -> None:
        self.client = client
        client.get("/admin/login/")
        assert self.post("/admin/login/", {"username": OWNER, "password": PASSWORD}).is_redirect

    def post(self, path: str, data: dict[str, Any], **more: Any) -> httpx.Response:
        origin = str(self.client.base_url).rstrip("/")
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"], "Origin": origin}
        return self.client.post(path, data=data, headers=headers, **more)

    def send(self, slug: str, *paths: Path, draft: bool = False) -> httpx.Response:
        files = [("uploads", (path.name, path.read_bytes())) for path in paths]
        return self.post(f"/admin/workbench/{slug}/videos/", {"draft": "on"} if draft else {}, files=files)

    def upload(self, slug: str, *paths: Path, draft: bool = False) -> httpx.Response:
        """It waits for the preview, which needs a job worker, and confirms it."""
        response = self.send(slug, *paths, draft=draft)
        if not response.is_redirect:
            return response
        job = response.headers["Location"]
        until(lambda: 'name="confirm"' in self.client.get(job).text, seconds=120)
        return self.post(job, {"confirm": "", "publish": "on", **({"draft": "on"} if draft else {})})

    def act(self, action: str, sign: int) -> httpx.Response:
        return self.post(SIGNS, {"action": action, "_selected_action": sign})

    def add_sign(self, gloss: str, dictionary: int = 1) -> httpx.Response:
        page = self.client.get(f"{SIGNS}add/")
        if not page.is_success:
            return page
        counts = dict.fromkeys(re.findall(r'name="([^"]+_FORMS)"', page.text), "0")
        return self.post(
            f"{SIGNS}add/", counts | {"dictionary": dictionary, "gloss": gloss, "published": "on"}
        )


def search(client: httpx.Client, clip: bytes, slug: str = "asl") -> httpx.Response:
    headers = {"Content-Type": "application/json"}
    return client.post(f"/api/v1/dictionaries/{slug}/search/", content=clip, headers=headers)
