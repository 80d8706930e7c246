from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0009_task_paths"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(max_length=20, verbose_name="kind"),
        ),
    ]
