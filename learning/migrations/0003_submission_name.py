from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0002_submission"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="submission",
            options={"verbose_name": "submission", "verbose_name_plural": "submissions"},
        ),
    ]
