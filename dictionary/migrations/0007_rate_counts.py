from django.db import migrations


def create(apps, schema_editor):  # type: ignore[no-untyped-def]
    # Unlogged: a count is not worth a write to disk. SQLite keeps them in another file.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(
            "CREATE UNLOGGED TABLE IF NOT EXISTS rate_counts (name text PRIMARY KEY, ends bigint NOT NULL, used integer NOT NULL)"
        )


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0006_community")]
    operations = [migrations.RunPython(create, migrations.RunPython.noop)]
