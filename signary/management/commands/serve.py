import os
import shlex
import socket
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError
from django.db import connections

from dictionary.management.database import upgrade_database
from dictionary.starter.installer import install_starter
from dictionary.views.tracker import tracker_files
from signary.data_folder import INSTALLED
from signary.hosting.web_server import WebServer, return_freed_memory
from signary.views import prepare_indexes


class Command(BaseCommand):
    help = "Prepare the site's data, then serve it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4))
        parser.add_argument(
            "--lan",
            action="store_true",
            help="serve HTTPS to the local network, with a certificate of its own",
        )
        parser.add_argument("--no-jobs", action="store_true", help="leave jobs to `work` on another machine")

    def handle(self, *, host: str, port: int, workers: int, lan: bool, no_jobs: bool, **options: Any) -> None:
        if tracker_files() is None:
            raise CommandError("The hand tracker is not installed: run `make run`.")
        listener = listen("0.0.0.0" if lan else host, port)
        return_freed_memory()
        upgrade_database()
        install_starter()
        # Built before the workers fork, so that no visitor waits for them and their memory is shared.
        prepare_indexes()
        port = listener.getsockname()[1]
        certificate = None
        if lan:
            certificate = settings.DATA / "lan.pem"
            self.prepare_https(port, certificate)
        else:
            self.allow_address("http", f"[{host}]" if ":" in host else host, port)
        self.stdout.write(f"Its data is in {settings.DATA}")
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write(f"To edit it at /admin/, create an account: {own_command()} createsuperuser")
        self.stdout.flush()
        connections.close_all()
        WebServer(listener, max(workers, 1), jobs=not no_jobs, certificate=certificate).run()

    def prepare_https(self, port: int, certificate: Path) -> None:
        # 15 MB that no other site needs.
        from signary.hosting.local_https import certificate_for, own_addresses

        addresses = own_addresses()
        fingerprint = certificate_for(addresses, certificate)
        settings.SESSION_COOKIE_SECURE = True
        settings.CSRF_COOKIE_SECURE = True
        for address in addresses:
            self.allow_address("https", address, port)
        self.stdout.write(f"Each device warns once of its certificate, whose SHA-256 is {fingerprint}")

    def allow_address(self, scheme: str, address: str, port: int) -> None:
        settings.ALLOWED_HOSTS.append(address)
        self.stdout.write(f"Signary is at {scheme}://{address}:{port}")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on port {port}; set PORT to another. {error}") from None


def own_command() -> str:
    command = "signary" if INSTALLED else ".venv/bin/python manage.py"
    if os.environ.get("SIGNARY_DATA"):
        return f"SIGNARY_DATA={shlex.quote(str(settings.DATA))} {command}"
    return command
