import os
import shlex
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connections

from dictionary.forms.search import forms_of
from dictionary.management.site_command import SiteCommand
from dictionary.models import Dictionary
from dictionary.sign_search import recogniser_of
from dictionary.starter.installing import install_starter
from dictionary.tracker import tracker_files
from dictionary.word_search import word_index_of
from signary.data_folder import INSTALLED
from signary.web_server import WebServer


class Command(SiteCommand):
    help = "Prepare the site's data, then serve it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4))

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if tracker_files() is None:
            raise CommandError("The hand tracker is not installed: run `make run`.")
        listener = listen(host, port)
        install_starter()
        # Built before the workers fork, so that no visitor waits for them and their memory is shared.
        for dictionary in Dictionary.objects.published():
            recogniser_of(dictionary)
            word_index_of(dictionary)
            forms_of(dictionary)
        address = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(address)
        self.stdout.write(f"Signary is at http://{address}:{listener.getsockname()[1]}")
        self.stdout.write(f"Its data is in {settings.DATA}")
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write(f"To edit it at /admin/, create an account: {own_command()} createsuperuser")
        self.stdout.flush()
        connections.close_all()
        WebServer(listener, max(workers, 1)).run()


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
