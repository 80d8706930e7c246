import uuid

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Dictionary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="The name of the sign language.", max_length=100, verbose_name="name"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="It is part of every address.", unique=True, verbose_name="short name"
                    ),
                ),
                (
                    "iso_code",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[django.core.validators.RegexValidator("\\A[a-z]{3}\\Z")],
                        verbose_name="ISO 639-3 code",
                    ),
                ),
                (
                    "written_languages",
                    models.CharField(
                        default="en",
                        help_text="Language codes, the main one first: fr, en",
                        max_length=200,
                        validators=[
                            django.core.validators.RegexValidator(
                                "(?i)\\A[a-z]{2,3}(?:-[a-z0-9]{2,8})?(?:[ ,;]+[a-z]{2,3}(?:-[a-z0-9]{2,8})?)*\\Z"
                            )
                        ],
                        verbose_name="written languages",
                    ),
                ),
                (
                    "credit",
                    models.TextField(
                        blank=True, help_text="Shown under every page.", verbose_name="credit and terms"
                    ),
                ),
                (
                    "published",
                    models.BooleanField(
                        default=True, help_text="Untick to hide it from visitors.", verbose_name="published"
                    ),
                ),
                ("revision", models.UUIDField(default=uuid.uuid4, editable=False)),
            ],
            options={
                "verbose_name": "dictionary",
                "verbose_name_plural": "dictionaries",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Sign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "gloss",
                    models.CharField(
                        help_text="The sign's own name in this dictionary.",
                        max_length=200,
                        verbose_name="gloss",
                    ),
                ),
                (
                    "published",
                    models.BooleanField(
                        default=True, help_text="Untick to keep it as a draft.", verbose_name="published"
                    ),
                ),
                (
                    "notes",
                    models.TextField(blank=True, help_text="Only editors see these.", verbose_name="notes"),
                ),
                (
                    "source_id",
                    models.CharField(
                        blank=True, editable=False, max_length=200, verbose_name="identifier in its source"
                    ),
                ),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signs",
                        to="dictionary.dictionary",
                        verbose_name="dictionary",
                    ),
                ),
            ],
            options={
                "verbose_name": "sign",
                "verbose_name_plural": "signs",
            },
        ),
        migrations.CreateModel(
            name="Sense",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=1, verbose_name="order")),
                (
                    "sign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="senses",
                        to="dictionary.sign",
                    ),
                ),
            ],
            options={
                "verbose_name": "sense",
                "verbose_name_plural": "senses",
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Relation",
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
                        choices=[("synonym", "Synonyms"), ("variant", "Variants"), ("homonym", "Homonyms")],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relations_to",
                        to="dictionary.sign",
                        verbose_name="other sign",
                    ),
                ),
                (
                    "sign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relations",
                        to="dictionary.sign",
                    ),
                ),
            ],
            options={
                "verbose_name": "relation",
                "verbose_name_plural": "relations",
            },
        ),
        migrations.CreateModel(
            name="Reference",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("computed", models.BooleanField(default=False, editable=False, verbose_name="computed")),
                ("key", models.CharField(editable=False, max_length=220)),
                ("signer", models.CharField(blank=True, max_length=100, verbose_name="signer")),
                ("source", models.CharField(blank=True, max_length=300, verbose_name="source")),
                ("licence", models.CharField(blank=True, max_length=100, verbose_name="licence")),
                ("figure", models.BinaryField(null=True)),
                ("clip", models.BinaryField(null=True)),
                (
                    "sign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="references",
                        to="dictionary.sign",
                    ),
                ),
            ],
            options={
                "verbose_name": "reference",
                "verbose_name_plural": "references",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Signary", max_length=60, verbose_name="name")),
                (
                    "about",
                    models.TextField(
                        blank=True,
                        help_text="Who runs this site, and how to reach you.",
                        verbose_name="about",
                    ),
                ),
                (
                    "privacy",
                    models.TextField(
                        blank=True,
                        help_text="Shown after Signary's own privacy notice.",
                        verbose_name="privacy",
                    ),
                ),
                (
                    "default_dictionary",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="dictionary.dictionary",
                        verbose_name="default dictionary",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="StarterState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=64)),
                ("references", models.JSONField(default=list)),
                (
                    "dictionary",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="dictionary.dictionary",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Translation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=12, verbose_name="language")),
                ("text", models.CharField(max_length=500, verbose_name="text")),
                (
                    "sense",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="translations",
                        to="dictionary.sense",
                    ),
                ),
            ],
            options={
                "verbose_name": "translation",
                "verbose_name_plural": "translations",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="TunedEncoder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file", models.FileField(upload_to="encoders/")),
                ("trained_on", models.JSONField(default=list)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tuned_encoders",
                        to="dictionary.dictionary",
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="dictionary.tunedencoder",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="dictionary",
            name="tuned_encoder",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="dictionary.tunedencoder",
            ),
        ),
        migrations.CreateModel(
            name="Vectors",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encoder", models.CharField(max_length=16)),
                ("values", models.BinaryField()),
                (
                    "reference",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vectors",
                        to="dictionary.reference",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="sign",
            constraint=models.UniqueConstraint(
                fields=("dictionary", "gloss"),
                name="one_sign_per_gloss",
                violation_error_message="This dictionary already has a sign with this gloss.",
            ),
        ),
        migrations.AddConstraint(
            model_name="relation",
            constraint=models.UniqueConstraint(
                fields=("sign", "other", "kind"), name="one_relation_per_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="relation",
            constraint=models.CheckConstraint(
                condition=models.Q(("sign", models.F("other")), _negated=True),
                name="relation_joins_two_signs",
            ),
        ),
        migrations.AddConstraint(
            model_name="reference",
            constraint=models.UniqueConstraint(fields=("sign", "key"), name="one_copy_of_a_reference"),
        ),
        migrations.AddConstraint(
            model_name="site",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site"),
        ),
        migrations.AddConstraint(
            model_name="vectors",
            constraint=models.UniqueConstraint(fields=("reference", "encoder"), name="one_row_per_encoder"),
        ),
    ]
