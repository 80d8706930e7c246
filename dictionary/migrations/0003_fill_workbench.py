import io
import re
import secrets
import unicodedata

import numpy as np
from django.db import migrations
from django.db.models import Q

PLAIN_FORMS = str.maketrans(
    {"’": "'", "‘": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)


def fold(text: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(unicodedata.normalize("NFC", plain.translate(PLAIN_FORMS)).split())


def tracked_share(clip: bytes) -> float:
    """From the first frame with a hand to the last, the share that has one."""
    hands = np.load(io.BytesIO(clip))["points"][:, 23:, 0]
    seen = np.flatnonzero(~np.isnan(hands).all(1))
    return float(len(seen) / (seen[-1] - seen[0] + 1))


def fill(apps, schema_editor):  # type: ignore[no-untyped-def]
    Sign, Translation, Reference, Landmarks, Dictionary = (
        apps.get_model("dictionary", name)
        for name in ("Sign", "Translation", "Reference", "Landmarks", "Dictionary")
    )
    signs, translations = list(Sign.objects.all()), list(Translation.objects.all())
    for sign in signs:
        sign.folded = fold(sign.gloss)
        sign.source_id = sign.source_id or f"s-{secrets.token_hex(6)}"
    for translation in translations:
        translation.folded = fold(translation.text)
    Sign.objects.bulk_update(signs, ["folded", "source_id"], 200)
    Translation.objects.bulk_update(translations, ["folded"], 200)

    for pk in list(Reference.objects.exclude(clip=None).values_list("pk", flat=True)):
        reference = Reference.objects.filter(pk=pk)
        clip = Landmarks.objects.create(reference_id=pk, clip=reference.get().clip).clip
        reference.update(tracking=tracked_share(clip), clip=None)

    # Whoever could edit every dictionary's signs is now an editor of each.
    may_edit = Q(user_permissions__codename="change_sign") | Q(groups__permissions__codename="change_sign")
    editors = list(apps.get_model("auth", "User").objects.filter(may_edit, is_staff=True))
    for dictionary in Dictionary.objects.all():
        dictionary.editors.add(*editors)


class Migration(migrations.Migration):
    dependencies = [("dictionary", "0002_workbench"), ("auth", "0012_alter_user_first_name_max_length")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
