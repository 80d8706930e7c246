"""A real, throwaway site and a real browser."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import Browser, Playwright

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@dataclass(frozen=True)
class Site:
    url: str
    greeting: str
    environment: dict[str, str]

    def manage(self, *arguments: str | Path) -> str:
        return subprocess.check_output([*MANAGE, *arguments], env=self.environment, text=True)

    def create_owner(self, name: str, password: str) -> None:
        command = [*MANAGE, "createsuperuser", "--noinput", "--username", name, "--email", "", "-v0"]
        subprocess.run(command, env=self.environment | {"DJANGO_SUPERUSER_PASSWORD": password}, check=True)


@contextmanager
def served_site(**settings: str) -> Iterator[Site]:
    """`manage.py serve` on a new SQLite site and a free port."""
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "SIGNARY_DATA": data, "DATABASE_URL": "", **settings}
        with subprocess.Popen(
            [*MANAGE, "serve", "--port", "0"], env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout is not None
                greeting = [server.stdout.readline() for _line in range(3)]
                url = greeting[0].split()[-1]
                urlopen(f"{url}/health/", timeout=60).close()
                yield Site(url, "".join(greeting), environment)
            finally:
                server.terminate()


def as_camera(video: Path, folder: Path) -> Path:
    """The video as Chromium's fake camera plays it, in a loop."""
    feed = folder / "camera.y4m"
    filters = "scale=trunc(iw*sar/2)*2:trunc(ih/2)*2"
    subprocess.run(
        ["ffmpeg", "-y", "-v", "error", "-i", video, "-vf", filters, "-pix_fmt", "yuv420p", feed], check=True
    )
    return feed


def launch(playwright: Playwright, *flags: str, camera: Path | None = None) -> Browser:
    fake = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={camera}",
    ]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[*flags, *(fake if camera else ())])
