from django.db import migrations
from django.db.models import Q

from dictionary.models.lexicon import new_source_id
from dictionary.spelling import fold
from recognition.cleaning import clean
from recognition.storage import clip_from_bytes
from recognition.trimming import tracked_share


def fill(apps, schema_editor):  # type: ignore[no-untyped-def]
    Sign, Translation, Reference, Landmarks, Dictionary = (
        apps.get_model("dictionary", name)
        for name in ("Sign", "Translation", "Reference", "Landmarks", "Dictionary")
    )
    signs, translations = list(Sign.objects.all()), list(Translation.objects.all())
    for sign in signs:
        sign.folded, sign.source_id = fold(sign.gloss), sign.source_id or new_source_id()
    for translation in translations:
        translation.folded = fold(translation.text)
    Sign.objects.bulk_update(signs, ["folded", "source_id"], 200)
    Translation.objects.bulk_update(translations, ["folded"], 200)

    for pk in list(Reference.objects.exclude(clip=None).values_list("pk", flat=True)):
        reference = Reference.objects.filter(pk=pk)
        clip = clip_from_bytes(Landmarks.objects.create(reference_id=pk, clip=reference.get().clip).clip)
        reference.update(tracking=tracked_share(clip, clean(clip)), clip=None)

    # Whoever could edit every dictionary's signs is now an editor of each.
    may_edit = Q(user_permissions__codename="change_sign") | Q(groups__permissions__codename="change_sign")
    editors = list(apps.get_model("auth", "User").objects.filter(may_edit, is_staff=True))
    for dictionary in Dictionary.objects.all():
        dictionary.editors.add(*editors)


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0002_workbench"), ("auth", "0012_alter_user_first_name_max_length")]
    operations = [migrations.RunPython(fill)]
