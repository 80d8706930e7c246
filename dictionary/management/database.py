"""The database as a command finds it: empty, from an earlier release, or up to date.

Only `serve`, `restore` and imports migrate it, since the earlier release cannot open it afterwards.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import QuerySet

from dictionary.models import Dictionary
from dictionary.references.indexing import index_missing


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@contextmanager
def needs_database() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None


@needs_database()
def upgrade_database() -> None:
    """Migrate it, and index the references that this release's encoder has not seen."""
    if not is_migrated():
        # Nodes and commands that start together take turns. PostgreSQL's lock ends with the connection.
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_lock(hashtext('signary migrations'))")
        with (settings.DATA / "migrations.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            call_command("migrate", verbosity=0, interactive=False)
        connection.close()
    for dictionary in Dictionary.objects.all():
        index_missing(dictionary)


@needs_database()
def stored_dictionaries() -> QuerySet[Dictionary]:
    """For a command that does not migrate."""
    if is_migrated():
        return Dictionary.objects.all()
    if Dictionary._meta.db_table not in connection.introspection.table_names():
        return Dictionary.objects.none()
    raise CommandError(
        "This database is from an earlier release, and nothing has changed. "
        "Make a `backup`, then run `serve` or `migrate` to upgrade it."
    )


def dictionary_named(slug: str) -> Dictionary:
    dictionaries = stored_dictionaries()
    try:
        return dictionaries.get(slug=slug)
    except Dictionary.DoesNotExist:
        known = ", ".join(dictionaries.values_list("slug", flat=True)) or "none"
        raise CommandError(f"There is no dictionary {slug!r}. This site has: {known}.") from None
