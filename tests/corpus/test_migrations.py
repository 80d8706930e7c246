"""What version 1 did not record, and the migrations work out from what it did."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from corpus.models import Rules
from dictionary.models import Reference, Sign

DIGEST = "a" * 64
VERSION_1 = [("corpus", "0001_initial"), ("dictionary", "0011_remove_starterstate_has_topics")]


@pytest.mark.django_db(transaction=True)
def test_references_that_were_cut_or_contributed_are_recognised():
    model = MigrationExecutor(connection).migrate(VERSION_1).apps.get_model
    try:
        dictionary = model("dictionary.Dictionary").objects.create(slug="demo", name="Demo")
        model("corpus.Rules").objects.create(dictionary=dictionary, suffixes="*", not_signs="")
        video = model("dictionary.Video").objects.create(
            dictionary=dictionary, digest=DIGEST, milliseconds=4000, width=640, height=480
        )
        recording = model("corpus.Recording").objects.create(dictionary=dictionary, name="talk", video=video)
        recording.sentences.create(start=0, end=2000)
        recording.sentences.create(start=2000, end=4000, hidden=True)
        keys = {
            "SHOWN": [f"{DIGEST}:920-2080"],
            "HIDDEN": [f"{DIGEST}:1920-3080"],
            "GIVEN": ["gift:1"],
            "OURS": [DIGEST, "gift:2"],
        }
        for gloss, own in keys.items():
            sign = model("dictionary.Sign").objects.create(
                dictionary=dictionary, gloss=gloss, source_id=gloss
            )
            model("dictionary.Edit").objects.create(sign=sign, after={}, comment="Created by an import")
            for key in own:
                sign.references.create(key=key)
    finally:
        call_command("migrate", verbosity=0)
    assert [each.sign.gloss for each in Reference.objects.filter(withheld=True)] == ["HIDDEN"]
    assert [each.gloss for each in Sign.objects.filter(contributed=True)] == ["GIVEN"]
    assert Rules.objects.values_list("suffixes", "not_signs").get() == ("*\n^", "")
