from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0003_fill_workbench"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="reference",
            name="clip",
        ),
    ]
