from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0010_job_kind_without_choices"),
    ]

    operations = [
        migrations.RemoveField(model_name="starterstate", name="has_topics"),
    ]
