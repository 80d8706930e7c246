"""Gunicorn, set up for this site."""

import ctypes
import gc
import os
import platform
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from ..data_folder import PACKAGE

LINGER_SECONDS = 2
# From glibc's malloc.h.
M_TRIM_THRESHOLD = -1
M_MMAP_THRESHOLD = -3
M_ARENA_MAX = -8


def return_freed_memory() -> None:
    """By default glibc gives each thread a heap, which keeps the largest index that it ever built."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in {M_ARENA_MAX: 1, M_MMAP_THRESHOLD: 2 << 20, M_TRIM_THRESHOLD: 8 << 20}.items():
            ctypes.CDLL(None).mallopt(option, value)


class WebServer(BaseApplication):
    def __init__(
        self, listener: socket.socket, workers: int, *, jobs: bool, certificate: Path | None
    ) -> None:
        self.jobs = jobs
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            # Threads, so that a slow download of the tracker does not hold a whole worker.
            "worker_class": "gthread",
            "threads": 8,
            "preload_app": True,
            "post_request": let_refusal_arrive,
            "graceful_timeout": 5,
            "loglevel": "warning",
            "control_socket_disable": True,
            "certfile": certificate and str(certificate),
            # Only SIGNARY_PROXIES says whose headers to believe. Gunicorn would believe loopback's.
            "forwarded_allow_ips": "",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return get_internal_wsgi_application()

    def run(self) -> None:
        gc.freeze()  # the indexes too stay shared, unless a collection writes to them
        (WithJobWorker if self.jobs else Arbiter)(self).run()


class WithJobWorker(Arbiter):
    """Gunicorn's master, which here also keeps one job worker alive."""

    job_worker: subprocess.Popen[bytes] | None = None

    def manage_workers(self) -> None:
        super().manage_workers()
        if self.job_worker is None or self.job_worker.poll() is not None:
            command = [sys.executable, "-m", "signary", "work", "--parent", str(os.getpid())]
            self.job_worker = subprocess.Popen(
                command, cwd=PACKAGE.parent, env=os.environ | {"SIGNARY_DATA": str(settings.DATA)}
            )

    def stop(self, graceful: bool = True) -> None:
        if self.job_worker:
            self.job_worker.terminate()
        super().stop(graceful)


def let_refusal_arrive(worker: Any, request: Any, environ: dict[str, Any], response: Any) -> None:
    """Most clients read only after sending everything: hang up on one and it never learns the cause."""
    if response is not None and getattr(response, "status_code", None) == 413:
        deadline = time.monotonic() + LINGER_SECONDS
        response.sock.settimeout(LINGER_SECONDS)
        with suppress(OSError):
            while time.monotonic() < deadline and environ["wsgi.input"].read(1 << 16):
                pass
