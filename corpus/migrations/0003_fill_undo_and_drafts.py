import re

from django.db import migrations

CUT = re.compile(
    r"([0-9a-f]{64}):(\d+)-(\d+)"
)  # the key of a reference that was cut from a recording's video
MARGIN = 80
NEW_RULES = {"suffixes": ["^"], "not_signs": ["FS(", "FS-", "CL-", "G("]}


def add_rules(apps, schema_editor):  # type: ignore[no-untyped-def]
    for rules in apps.get_model("corpus", "Rules").objects.all():
        for name, lines in NEW_RULES.items():
            # A list that was emptied stays empty.
            if stored := getattr(rules, name).split():
                setattr(rules, name, "\n".join(dict.fromkeys(stored + lines)))
        rules.save()


def link_cut_references(apps, schema_editor):  # type: ignore[no-untyped-def]
    references = apps.get_model("dictionary", "Reference").objects
    recordings = apps.get_model("corpus", "Recording").objects
    cuts = apps.get_model("corpus", "CutReference").objects
    rows = references.filter(key__regex="^[0-9a-f]{64}:").values_list(
        "pk", "key", "signer", "sign__dictionary"
    )
    for pk, key, signer, dictionary in rows:
        found = CUT.fullmatch(key)
        filmed = list(recordings.filter(dictionary=dictionary, video__digest=key[:64]))
        if not (found and filmed):
            continue
        recording = min(filmed, key=lambda each: each.signer != signer)
        start = max(int(found[2]) + MARGIN - recording.offset, 0)
        end = max(int(found[3]) - MARGIN - recording.offset, start)
        cuts.create(reference_id=pk, recording=recording, start=start, end=end)
        if (
            not recording.published
            or recording.sentences.filter(hidden=True, start__lt=end, end__gt=start).exists()
        ):
            references.filter(pk=pk).update(withheld=True)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_undo_and_drafts")]
    operations = [
        migrations.RunPython(add_rules, migrations.RunPython.noop),
        migrations.RunPython(link_cut_references, migrations.RunPython.noop),
    ]
