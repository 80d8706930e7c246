"""Gunicorn, set up for this site."""

import socket
import time
from contextlib import suppress
from typing import Any

from django.core.servers.basehttp import get_internal_wsgi_application
from gunicorn.app.base import BaseApplication

LINGER_SECONDS = 2


class WebServer(BaseApplication):
    def __init__(self, listener: socket.socket, workers: int) -> None:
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
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return get_internal_wsgi_application()


def let_refusal_arrive(worker: Any, request: Any, environ: dict[str, Any], response: Any) -> None:
    """Most clients read only after sending everything: hang up on one and it never learns the cause."""
    if response is not None and getattr(response, "status_code", None) == 413:
        deadline = time.monotonic() + LINGER_SECONDS
        response.sock.settimeout(LINGER_SECONDS)
        with suppress(OSError):
            while time.monotonic() < deadline and environ["wsgi.input"].read(1 << 16):
                pass
