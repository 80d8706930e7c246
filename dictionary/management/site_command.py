from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from dictionary.models import Dictionary
from dictionary.references.indexing import index_missing


class SiteCommand(BaseCommand):
    """A command that also works on a new data folder, or on one from an earlier release."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            migrate()
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None
        for dictionary in Dictionary.objects.all():
            index_missing(dictionary)
        return super().execute(*args, **options)


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    # Nodes that start together take turns. The lock ends with the connection.
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_lock(hashtext('signary migrations'))")
    call_command("migrate", verbosity=0, interactive=False)
    connection.close()


def dictionary_named(slug: str) -> Dictionary:
    try:
        return Dictionary.objects.get(slug=slug)
    except Dictionary.DoesNotExist:
        known = ", ".join(Dictionary.objects.values_list("slug", flat=True)) or "none"
        raise CommandError(f"There is no dictionary {slug!r}. This site has: {known}.") from None
