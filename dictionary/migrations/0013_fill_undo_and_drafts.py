from django.db import migrations
from django.db.models import Exists, Min, OuterRef, Q

# History has these comments in the language of whoever made the import.
IMPORT_COMMENTS = ("Imported from ", "Importé de ", "Importada de ", "Importado de ")


def fill(apps, schema_editor):  # type: ignore[no-untyped-def]
    edits = apps.get_model("dictionary", "Edit").objects
    for comment in IMPORT_COMMENTS:
        edits.filter(comment__startswith=comment).update(by_import=True)

    apps.get_model("dictionary", "Video").objects.update(unchecked=True)

    # A sign that was made for its first reference, where that is a contribution.
    signs = apps.get_model("dictionary", "Sign")._base_manager
    references = apps.get_model("dictionary", "Reference").objects
    made_by_accepting = Q(
        comment__in=[
            "Created by an import",
            "Créé par un import",
            "Creada por una importación",
            "Criado por uma importação",
        ]
    )
    firsts = references.order_by().values("sign").annotate(first=Min("pk")).values("first")
    signs.filter(
        Exists(edits.filter(made_by_accepting, sign=OuterRef("pk"), before__isnull=True)),
        pk__in=references.filter(pk__in=firsts, key__startswith="gift:").values("sign"),
    ).update(contributed=True)

    for job in apps.get_model("dictionary", "Job").objects.exclude(state__in=["preview", "done"]):
        job.confirmed = True
        if job.kind in ("signs", "corpus"):
            job.options["publish"] = True  # as the editor was promised when they started it
            job.options["uses"] = job.options.pop("tiers", {})
        job.save()


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0012_undo_and_drafts")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
