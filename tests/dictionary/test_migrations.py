"""The migrations that fill in data. `tests/released/` has the released formats."""

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from dictionary.models import Dictionary
from dictionary.references.indexing import index_missing
from recognition.storage import clip_to_bytes
from tests.support.clips import found_glosses, made_clip, search
from tests.support.driving import SIGNS, entries


@pytest.mark.django_db(transaction=True)
def test_signs_and_clips_of_the_first_schema_are_migrated(client, django_user_model):
    first = [("dictionary", "0001_initial")]
    user = django_user_model.objects.create_user("ada", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_sign"))
    model = MigrationExecutor(connection).migrate(first).apps.get_model
    try:
        dictionary = model("dictionary.Dictionary").objects.create(slug="demo", name="Demo")
        for gloss in ("ÉTÉ", "CAT"):
            sign = model("dictionary.Sign").objects.create(dictionary=dictionary, gloss=gloss, notes="kept")
            sign.senses.create().translations.create(language="en", text=f"Word {gloss}")
            sign.references.create(key=gloss, clip=clip_to_bytes(made_clip(gloss)))
    finally:
        call_command("migrate", verbosity=0)
    index_missing(Dictionary.objects.get())
    assert found_glosses(search(client, made_clip("ÉTÉ", 1))) == ["ÉTÉ", "CAT"]
    assert len({entry.source_id for entry in entries().values() if entry.notes == "kept"}) == 2
    client.force_login(user)
    assert [sign.gloss for sign in client.get(f"{SIGNS}?q=word+ete").context["cl"].result_list] == ["ÉTÉ"]
