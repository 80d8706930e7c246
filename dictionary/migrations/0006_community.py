from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0005_forms"),
    ]

    operations = [
        migrations.AddField(
            model_name="dictionary",
            name="accepts_contributions",
            field=models.BooleanField(
                default=False,
                help_text="Visitors can send signs for you to review, and searches are counted, with no personal data.",
                verbose_name="accept contributions",
            ),
        ),
        migrations.AddField(
            model_name="starterstate",
            name="has_topics",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="topic",
            name="model_labelled",
            field=models.BooleanField(default=False, verbose_name="sorted by a language model"),
        ),
    ]
