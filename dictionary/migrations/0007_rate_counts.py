from django.db import migrations

from dictionary.rate_limits import CREATE


def create(apps, schema_editor):  # type: ignore[no-untyped-def]
    # Unlogged: a count is not worth a write to disk. SQLite keeps them in another file.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(f"CREATE UNLOGGED {CREATE}")


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0006_community")]
    operations = [migrations.RunPython(create, migrations.RunPython.noop)]
