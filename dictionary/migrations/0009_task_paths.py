from django.db import migrations

# A queued task holds the dotted path of its function.
MOVED = {
    "dictionary.jobs.run_job": "dictionary.jobs.runner.run_job",
    "dictionary.editing.duplicates.find_duplicates_later": "dictionary.references.duplicates.find_duplicates_later",
    "dictionary.withdrawing.retire_encoders": "dictionary.references.withdrawal.retire_encoders",
}


def rename_tasks(apps, schema_editor):  # type: ignore[no-untyped-def]
    tasks = apps.get_model("django_tasks_database", "DBTaskResult").objects
    for old, new in MOVED.items():
        tasks.filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [
        ("dictionary", "0008_revisions"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]
    operations = [migrations.RunPython(rename_tasks, migrations.RunPython.noop)]
