import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0011_remove_starterstate_has_topics"),
    ]

    operations = [
        migrations.CreateModel(
            name="Journal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rows", models.JSONField()),
            ],
        ),
        migrations.AlterModelOptions(
            name="video",
            options={"verbose_name": "video", "verbose_name_plural": "videos"},
        ),
        migrations.RemoveIndex(
            model_name="reference",
            name="reference_summary",
        ),
        migrations.AddField(
            model_name="dictionary",
            name="identifier_prefixes",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="edit",
            name="by_import",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="edit",
            name="job",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="edits",
                to="dictionary.job",
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="merged",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="dictionary.sign",
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="rows",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="job",
            name="applied",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="job",
            name="confirmed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="job",
            name="language",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="job",
            name="plan",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="job",
            name="seen",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="job",
            name="title",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="reference",
            name="published",
            field=models.BooleanField(
                default=True, help_text="Untick to keep it as a draft.", verbose_name="published"
            ),
        ),
        migrations.AddField(
            model_name="reference",
            name="withheld",
            field=models.BooleanField(default=False, editable=False, verbose_name="hidden with its example"),
        ),
        migrations.AddField(
            model_name="sign",
            name="contributed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="video",
            name="unchecked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="withdrawal",
            name="other_names",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="job",
            name="state",
            field=models.CharField(
                choices=[
                    ("preview", "Not confirmed"),
                    ("waiting", "Waiting"),
                    ("running", "Running"),
                    ("done", "Done"),
                    ("failed", "Stopped"),
                    ("undone", "Undone"),
                ],
                default="preview",
                max_length=10,
                verbose_name="state",
            ),
        ),
        migrations.AddIndex(
            model_name="reference",
            index=models.Index(
                fields=["sign", "removed", "published", "withheld", "video", "tracking", "signer"],
                name="reference_summary",
            ),
        ),
        migrations.AddField(
            model_name="journal",
            name="job",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="journals", to="dictionary.job"
            ),
        ),
    ]
