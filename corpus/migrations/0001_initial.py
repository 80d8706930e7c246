import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("dictionary", "0002_workbench"),
    ]

    operations = [
        migrations.CreateModel(
            name="Recording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(db_index=True, editable=False, max_length=255, verbose_name="name"),
                ),
                ("media", models.CharField(blank=True, db_index=True, editable=False, max_length=255)),
                (
                    "signer",
                    models.CharField(
                        blank=True,
                        help_text="Visitors see it, so use a code.",
                        max_length=100,
                        verbose_name="signer",
                    ),
                ),
                (
                    "video_name",
                    models.CharField(blank=True, max_length=255, verbose_name="name of the video file"),
                ),
                (
                    "offset",
                    models.IntegerField(
                        default=0,
                        help_text="How many milliseconds of the video pass before the annotations' zero.",
                        verbose_name="offset",
                    ),
                ),
                ("source", models.CharField(blank=True, max_length=300, verbose_name="source")),
                ("licence", models.CharField(blank=True, max_length=100, verbose_name="licence")),
                ("published", models.BooleanField(default=True, verbose_name="published")),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recordings",
                        to="dictionary.dictionary",
                        verbose_name="dictionary",
                    ),
                ),
                (
                    "video",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="recordings",
                        to="dictionary.video",
                    ),
                ),
            ],
            options={
                "verbose_name": "recording",
                "verbose_name_plural": "recordings",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Rules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "suffixes",
                    models.TextField(
                        blank=True,
                        default="*\n+\n-1H\n-2H\n(...)",
                        help_text="One to a line. (...) stands for anything in brackets.",
                        verbose_name="endings to drop",
                    ),
                ),
                (
                    "not_signs",
                    models.TextField(
                        blank=True,
                        default="DS:\nDS(\nFS:\nG:\nGSIGN\nINDECIPHERABLE\n$GEST\n$PROD\n$ALPHA\n$ORAL\n$CUED-SPEECH\n$$",
                        help_text="One to a line: depictions, gestures and fingerspelling.",
                        verbose_name="beginnings that make no entry",
                    ),
                ),
                (
                    "dictionary",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="dictionary.dictionary",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField(verbose_name="start")),
                ("end", models.PositiveIntegerField(verbose_name="end")),
                ("hidden", models.BooleanField(default=False, verbose_name="hidden")),
                (
                    "recording",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="corpus.recording",
                        verbose_name="recording",
                    ),
                ),
            ],
            options={
                "verbose_name": "sentence",
                "verbose_name_plural": "sentences",
            },
        ),
        migrations.CreateModel(
            name="Occurrence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField(verbose_name="start")),
                ("end", models.PositiveIntegerField(verbose_name="end")),
                ("label", models.CharField(max_length=200, verbose_name="annotation")),
                ("timed", models.BooleanField(default=True)),
                ("position", models.PositiveIntegerField(default=0)),
                ("reassigned", models.BooleanField(default=False)),
                (
                    "pinned",
                    models.BooleanField(
                        default=False, help_text="It comes first on the sign's page.", verbose_name="pinned"
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="It is not on the sign's page.", verbose_name="hidden"
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        blank=True,
                        help_text="Leave it empty, and the words of the translation decide.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="dictionary.sense",
                        verbose_name="sense",
                    ),
                ),
                (
                    "sign",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="occurrences",
                        to="dictionary.sign",
                        verbose_name="sign",
                    ),
                ),
                (
                    "recording",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="corpus.recording",
                        verbose_name="recording",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="occurrences",
                        to="corpus.sentence",
                    ),
                ),
            ],
            options={
                "verbose_name": "example",
                "verbose_name_plural": "examples",
                "indexes": [
                    models.Index(fields=["recording", "start"], name="corpus_occu_recordi_459719_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=12, verbose_name="language")),
                ("word", models.CharField(max_length=200, verbose_name="word")),
                ("together", models.PositiveIntegerField(verbose_name="sentences with both")),
                ("strength", models.FloatField(verbose_name="strength")),
                ("settled", models.BooleanField(default=False)),
                (
                    "sign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="dictionary.sign",
                        verbose_name="sign",
                    ),
                ),
            ],
            options={
                "verbose_name": "suggested translation",
                "verbose_name_plural": "suggested translations",
                "ordering": ["-strength", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("sign", "language", "word"), name="one_suggestion_per_word"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Wording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=12)),
                ("typed", models.BooleanField(default=False)),
                ("terms", models.TextField(editable=False)),
                ("text", models.TextField()),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wordings",
                        to="corpus.sentence",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("sentence", "language"), name="one_wording_per_language")
                ],
            },
        ),
    ]
