"""Counting each client's requests, across every worker and machine.

Counts are kept in PostgreSQL if the site has it. With SQLite they have a file of their own, so that a search
never waits for an editor's transaction.
"""

import hashlib
import logging
import os
import random
import re
import sqlite3
import threading
import time
from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

TABLE = "rate_counts"
# For SQLite's own file. In PostgreSQL a migration makes the table.
CREATE = f"""
    CREATE TABLE IF NOT EXISTS {TABLE} (name text PRIMARY KEY, ends bigint NOT NULL, used integer NOT NULL)"""
COUNT = f"""
    INSERT INTO {TABLE} AS old VALUES (%s, %s, %s) ON CONFLICT (name) DO UPDATE SET
        used = excluded.used + CASE WHEN old.ends > %s THEN old.used ELSE 0 END,
        ends = CASE WHEN old.ends > %s THEN old.ends ELSE excluded.ends END
    RETURNING used, ends"""
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
# Some proxies add the client's port, which is new with each connection.
PORT = re.compile(r"^(?:\[(.*)\]|([\d.]+))(?::\d+)?$")
threads = threading.local()
logger = logging.getLogger(__name__)


def execute(sql: str, *values: object) -> list[Any]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(sql, values)  # type: ignore[arg-type]
            return cursor.fetchall() if cursor.description else []
    if getattr(threads, "process", None) != os.getpid():
        file = sqlite3.connect(settings.DATA / "rate-limits.sqlite3", timeout=2, isolation_level=None)
        file.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; {CREATE}")
        threads.file = file
        threads.process = os.getpid()
    return list(threads.file.execute(sql.replace("%s", "?"), values))


def count_request(scope: str, client: str) -> int:
    """Returns 0 if it is within the scope's rate, or else the seconds until it would be."""
    return add_to_count(scope, client, 1)


def refund_request(scope: str, client: str) -> None:
    add_to_count(scope, client, -1)


def add_to_count(scope: str, client: str, requests: int) -> int:
    allowed, _slash, period = settings.RATES[scope].partition("/")
    name = hashlib.sha256(f"{settings.SECRET_KEY} {scope} {client}".encode(errors="replace")).hexdigest()[:24]
    now = int(time.time())
    try:
        [(used, ends)] = execute(COUNT, name, now + SECONDS[period[0]], requests, now, now)
        if random.random() < 0.001:
            execute(f"DELETE FROM {TABLE} WHERE ends < %s", now)
    except (sqlite3.Error, DatabaseError) as error:
        # A full disk must not stop searches.
        logger.warning("Requests are not being counted: %s", error)
        return 0
    return max(ends - now, 1) if used > int(allowed) else 0


def client_of(request: HttpRequest) -> str:
    """The address that the site's own proxies saw. One household has a whole IPv6 network."""
    text = BaseThrottle().get_ident(request) or ""  # type: ignore[arg-type]
    try:
        address = ip_address(PORT.sub(r"\1\2", text))
    except ValueError:
        return text
    if address.version == 6:
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


class RateLimit(BaseThrottle):
    """For an API view, by its `throttle_scope`."""

    def allow_request(self, request: Any, view: Any) -> bool:
        self.seconds = count_request(view.throttle_scope, client_of(request))
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
