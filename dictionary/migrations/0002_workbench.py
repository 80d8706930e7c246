import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Column",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("public", models.BooleanField(default=False, verbose_name="public")),
            ],
            options={
                "verbose_name": "other column",
                "verbose_name_plural": "other columns",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Duplicate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("likeness", models.FloatField(verbose_name="likeness")),
            ],
            options={
                "verbose_name": "likely duplicate",
                "verbose_name_plural": "likely duplicates",
                "ordering": ["-likeness"],
            },
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made", models.DateTimeField(auto_now_add=True)),
                ("comment", models.TextField(blank=True)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField()),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("lexicon", "Import a lexicon"),
                            ("signs", "Import videos"),
                            ("tracking", "Track videos"),
                            ("duplicates", "Look for duplicates"),
                            ("corpus", "Import a corpus"),
                            ("references", "Make references from examples"),
                            ("suggestions", "Suggest translations"),
                            ("archive", "Export everything"),
                        ],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preview", "Not confirmed"),
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Stopped"),
                        ],
                        default="preview",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="started")),
                ("options", models.JSONField(default=dict)),
                ("task_id", models.CharField(blank=True, max_length=64)),
                ("result", models.FileField(blank=True)),
                ("report", models.JSONField(default=dict)),
            ],
            options={
                "verbose_name": "job",
                "verbose_name_plural": "jobs",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Landmarks",
            fields=[
                (
                    "reference",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="landmarks",
                        serialize=False,
                        to="dictionary.reference",
                    ),
                ),
                ("clip", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Region",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
            ],
            options={
                "verbose_name": "region",
                "verbose_name_plural": "regions",
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
            ],
            options={
                "verbose_name": "topic",
                "verbose_name_plural": "topics",
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Video",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=100)),
                ("original", models.FileField()),
                ("web", models.FileField()),
                ("poster", models.FileField()),
                ("milliseconds", models.PositiveIntegerField()),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("signer", models.CharField(max_length=100)),
                ("digests", models.JSONField(default=list)),
                ("made", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="DeletedSign",
            fields=[],
            options={
                "verbose_name": "deleted sign",
                "verbose_name_plural": "deleted signs",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("dictionary.sign",),
        ),
        migrations.AlterModelOptions(
            name="sign",
            options={
                "default_manager_name": "objects",
                "verbose_name": "sign",
                "verbose_name_plural": "signs",
            },
        ),
        migrations.RemoveConstraint(
            model_name="sign",
            name="one_sign_per_gloss",
        ),
        migrations.AddField(
            model_name="dictionary",
            name="editors",
            field=models.ManyToManyField(
                blank=True,
                help_text="They can sign in here, and work in this dictionary alone.",
                related_name="dictionaries",
                to=settings.AUTH_USER_MODEL,
                verbose_name="editors",
            ),
        ),
        migrations.AddField(
            model_name="dictionary",
            name="public_notes",
            field=models.BooleanField(
                default=False,
                help_text="Tick to show visitors the notes of every sign.",
                verbose_name="public notes",
            ),
        ),
        migrations.AddField(
            model_name="dictionary",
            name="vocabulary_name",
            field=models.CharField(blank=True, editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="reference",
            name="removed",
            field=models.BooleanField(
                default=False, help_text="It is kept, but neither shown nor searched.", verbose_name="removed"
            ),
        ),
        migrations.AddField(
            model_name="reference",
            name="tracking",
            field=models.FloatField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="sign",
            name="aliases",
            field=models.JSONField(blank=True, default=list, verbose_name="aliases"),
        ),
        migrations.AddField(
            model_name="sign",
            name="columns",
            field=models.JSONField(blank=True, default=dict, verbose_name="other columns"),
        ),
        migrations.AddField(
            model_name="sign",
            name="deleted",
            field=models.DateTimeField(editable=False, null=True, verbose_name="deleted"),
        ),
        migrations.AddField(
            model_name="sign",
            name="folded",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="sign",
            name="former_ids",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="sign",
            name="merged_into",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="dictionary.sign",
                verbose_name="merged into",
            ),
        ),
        migrations.AddField(
            model_name="sign",
            name="other_glosses",
            field=models.JSONField(blank=True, default=dict, verbose_name="gloss in other languages"),
        ),
        migrations.AddField(
            model_name="translation",
            name="folded",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AlterField(
            model_name="reference",
            name="sign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="references",
                to="dictionary.sign",
                verbose_name="sign",
            ),
        ),
        migrations.AlterField(
            model_name="sign",
            name="notes",
            field=models.TextField(
                blank=True,
                help_text="Only editors see these, unless the dictionary makes them public.",
                verbose_name="notes",
            ),
        ),
        migrations.AlterField(
            model_name="sign",
            name="source_id",
            field=models.CharField(
                editable=False,
                max_length=200,
                verbose_name="identifier",
            ),
        ),
        migrations.AddField(
            model_name="column",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="dictionary.dictionary",
                verbose_name="dictionary",
            ),
        ),
        migrations.AddField(
            model_name="duplicate",
            name="other",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="dictionary.sign",
                verbose_name="other sign",
            ),
        ),
        migrations.AddField(
            model_name="duplicate",
            name="sign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="dictionary.sign",
                verbose_name="sign",
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="editor",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="sign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="edits", to="dictionary.sign"
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="dictionary.dictionary",
                verbose_name="dictionary",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="editor",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="editor",
            ),
        ),
        migrations.AddField(
            model_name="region",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="dictionary.dictionary",
                verbose_name="dictionary",
            ),
        ),
        migrations.AddField(
            model_name="sign",
            name="regions",
            field=models.ManyToManyField(
                blank=True, related_name="signs", to="dictionary.region", verbose_name="regions"
            ),
        ),
        migrations.AddField(
            model_name="topic",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="dictionary.dictionary",
                verbose_name="dictionary",
            ),
        ),
        migrations.AddField(
            model_name="sign",
            name="topics",
            field=models.ManyToManyField(
                blank=True, related_name="signs", to="dictionary.topic", verbose_name="topics"
            ),
        ),
        migrations.AddConstraint(
            model_name="sign",
            constraint=models.UniqueConstraint(
                condition=models.Q(("deleted", None)),
                fields=("dictionary", "gloss"),
                name="one_sign_per_gloss",
            ),
        ),
        migrations.AddConstraint(
            model_name="sign",
            constraint=models.CheckConstraint(
                condition=models.Q(("deleted", None), ("published", False), _connector="OR"),
                name="deleted_sign_is_hidden",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="job",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="dictionary.job"
            ),
        ),
        migrations.AddField(
            model_name="video",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="videos", to="dictionary.dictionary"
            ),
        ),
        migrations.AddField(
            model_name="reference",
            name="video",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="references",
                to="dictionary.video",
            ),
        ),
        migrations.AddIndex(
            model_name="reference",
            index=models.Index(
                fields=["sign", "removed", "video", "tracking", "signer"], name="reference_summary"
            ),
        ),
        migrations.AddField(
            model_name="withdrawal",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="withdrawals",
                to="dictionary.dictionary",
            ),
        ),
        migrations.AddConstraint(
            model_name="column",
            constraint=models.UniqueConstraint(fields=("dictionary", "name"), name="one_column_per_name"),
        ),
        migrations.AddConstraint(
            model_name="region",
            constraint=models.UniqueConstraint(fields=("dictionary", "name"), name="one_region_per_name"),
        ),
        migrations.AddConstraint(
            model_name="topic",
            constraint=models.UniqueConstraint(fields=("dictionary", "name"), name="one_topic_per_name"),
        ),
        migrations.AddConstraint(
            model_name="video",
            constraint=models.UniqueConstraint(fields=("dictionary", "digest"), name="one_copy_of_a_video"),
        ),
    ]
