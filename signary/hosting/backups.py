"""A whole site as one zip: its tables at one moment, in a form that either database takes, and its files."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, Any

import msgspec
from django.apps import apps
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

FORMAT = 1
MANIFEST = "signary-backup.json"
BATCH = 500
# Nobody stays signed in across a restore, since the secret key is not in a backup.
LEFT_OUT = {"sessions.Session"}
TEXT_TYPES = (models.UUIDField, models.DateField)  # stored as text, which `to_python` reads back


class BackupError(ValueError):
    pass


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    batch: int

    def members(self, label: str) -> list[str]:
        return [f"tables/{label}/{start}" for start in range(0, self.rows, self.batch)]


class Manifest(msgspec.Struct):
    format: int
    migrations: set[tuple[str, str]]
    tables: dict[str, Table]


def last_of_each_app(migrations: set[tuple[str, str]]) -> list[tuple[str, str]]:
    last_names = dict(sorted(migrations))
    return list(last_names.items())


def tables_after(loader: MigrationLoader, migrations: set[tuple[str, str]]) -> list[type[models.Model]]:
    """The models as these migrations leave them, which may be those of an earlier release."""
    registry = loader.project_state(last_of_each_app(migrations)).apps
    return [
        model
        for model in registry.get_models(include_auto_created=True)
        if not model._meta.proxy and model._meta.label not in LEFT_OUT
    ]


@contextmanager
def snapshot() -> Iterator[None]:
    """Django's own transaction would take SQLite's write lock, and editors would wait for the whole
    backup.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
            if connection.vendor == "postgresql"
            else "BEGIN"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def back_up(file: IO[bytes]) -> tuple[int, int, list[str]]:
    """Returns how many rows and files it holds, and the files that were deleted while it ran."""
    media: set[str] = set()
    with zipfile.ZipFile(file, "w") as archive:
        with snapshot():
            loader = MigrationLoader(connection)
            migrations = set(loader.applied_migrations)
            if not migrations:
                raise BackupError("This database is empty. Check SIGNARY_DATA and DATABASE_URL.")
            if not migrations <= loader.graph.nodes.keys():
                raise BackupError("This database is from a later release. Upgrade Signary first.")
            tables = {
                model._meta.label: write_table(archive, model, media)
                for model in tables_after(loader, migrations)
            }
        # Files never change, so they can be copied afterwards.
        gone = []
        for name in sorted(media):
            try:
                stored = default_storage.open(name)
            except FileNotFoundError:
                gone.append(name)
                continue
            with stored, archive.open(f"media/{name}", "w", force_zip64=True) as member:
                shutil.copyfileobj(stored, member)
        archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, migrations, tables)))
    return sum(table.rows for table in tables.values()), len(media) - len(gone), gone


def write_table(archive: zipfile.ZipFile, model: type[models.Model], media: set[str]) -> Table:
    fields = model._meta.concrete_fields
    columns = [field.attname for field in fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    count = 0
    while batch := list(islice(rows, BATCH)):
        archive.writestr(
            f"tables/{model._meta.label}/{count}", msgspec.msgpack.encode(batch), zipfile.ZIP_DEFLATED, 1
        )
        media.update(
            row[place]
            for place, field in enumerate(fields)
            if isinstance(field, models.FileField)
            for row in batch
            if row[place]
        )
        count += len(batch)
    return Table(columns, count, BATCH)


def restore(file: IO[bytes]) -> None:
    """Into a site that has no accounts and no dictionaries. One from an earlier release is migrated
    afterwards.
    """
    with zipfile.ZipFile(file) as archive:
        manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
        executor = MigrationExecutor(connection)
        migrations = manifest.migrations
        if manifest.format > FORMAT or not migrations <= executor.loader.graph.nodes.keys():
            raise BackupError("This backup is from a later release. Upgrade Signary first.")
        check_whole(archive, manifest)
        if is_in_use() or not executor.loader.applied_migrations.keys() <= migrations:
            raise BackupError(
                "This site is already in use. Restore into a new data folder or an empty database."
            )
        executor.migrate(last_of_each_app(migrations))
        for name in archive.namelist():
            if name.startswith("media/"):
                restore_file(archive, name)
        tables = tables_after(executor.loader, migrations)
        with transaction.atomic(), connection.cursor() as cursor:
            for model in tables:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
            for model in tables:
                restore_table(archive, model, manifest.tables[model._meta.label])
            for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                cursor.execute(statement)
    call_command("migrate", verbosity=0, interactive=False)


def check_whole(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    for label, table in manifest.tables.items():
        for member in table.members(label):
            archive.getinfo(member)
    for name in archive.namelist():
        if ".." in PurePosixPath(name).parts or "//" in name:
            raise zipfile.BadZipFile(name)
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(damaged)


def is_in_use() -> bool:
    tables = connection.introspection.table_names()
    return any(
        model._meta.db_table in tables and model._base_manager.exists()
        for model in map(apps.get_model, ("auth.User", "dictionary.Dictionary"))
    )


def restore_file(archive: zipfile.ZipFile, member: str) -> None:
    name = member.removeprefix("media/")
    # One of another size is what an interrupted restore left.
    if not default_storage.exists(name) or default_storage.size(name) != archive.getinfo(member).file_size:
        default_storage.delete(name)
        with archive.open(member) as content:
            default_storage.save(name, File(content))


def restore_table(archive: zipfile.ZipFile, model: type[models.Model], table: Table) -> None:
    """In plain SQL: the ORM would set dates and derived columns anew."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[column] for column in table.columns]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    with connection.cursor() as cursor:
        for member in table.members(model._meta.label):
            rows = msgspec.msgpack.decode(archive.read(member))
            cursor.executemany(
                insert,
                [
                    [stored_value(field, value) for field, value in zip(fields, row, strict=True)]
                    for row in rows
                ],
            )


def stored_value(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None or not isinstance(field, (*TEXT_TYPES, models.JSONField)):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
