import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        ("dictionary", "0012_undo_and_drafts"),
    ]

    operations = [
        migrations.AddField(
            model_name="recording",
            name="imported",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="recording",
            name="whole_video",
            field=models.BooleanField(
                default=False,
                help_text="Visitors can then play all of it, hidden sentences too. Otherwise they get only its examples.",
                verbose_name="publish the whole video",
            ),
        ),
        migrations.AlterField(
            model_name="rules",
            name="not_signs",
            field=models.TextField(
                blank=True,
                default="DS(\nFS(\nFS-\nCL-\nG(\nGSIGN\nINDECIPHERABLE",
                help_text="One to a line: depictions, gestures and fingerspelling.",
                verbose_name="beginnings that make no entry",
            ),
        ),
        migrations.AlterField(
            model_name="rules",
            name="suffixes",
            field=models.TextField(
                blank=True,
                default="*\n+\n^\n-1H\n-2H\n(...)",
                help_text="One to a line. (...) stands for anything in brackets.",
                verbose_name="endings to drop",
            ),
        ),
        migrations.CreateModel(
            name="CutReference",
            fields=[
                ("start", models.PositiveIntegerField(verbose_name="start")),
                ("end", models.PositiveIntegerField(verbose_name="end")),
                (
                    "reference",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="dictionary.reference",
                    ),
                ),
                (
                    "recording",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.recording"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RecordingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.CharField(blank=True, max_length=64)),
                ("rows", models.JSONField(default=list)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recording_changes",
                        to="dictionary.job",
                    ),
                ),
                (
                    "recording",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="corpus.recording",
                    ),
                ),
                (
                    "replaced_video",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="replacements",
                        to="dictionary.video",
                    ),
                ),
            ],
        ),
    ]
