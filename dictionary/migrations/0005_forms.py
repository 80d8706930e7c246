import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0004_clips_apart"),
    ]

    operations = [
        migrations.CreateModel(
            name="Description",
            fields=[
                (
                    "reference",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="description",
                        serialize=False,
                        to="dictionary.reference",
                    ),
                ),
                ("describer", models.CharField(max_length=16)),
                ("values", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="sign",
            name="form",
            field=models.JSONField(default=dict, editable=False),
        ),
    ]
