import datetime
from xml.etree import ElementTree

from django.test import Client
from django.utils import timezone

from dictionary.models import Dictionary
from dictionary.starter.installer import install_starter
from learning.collections import sign_of_the_day
from learning.models import Learner, WordList
from tests.support.driving import BENCH


def keep(client, demo, gloss, **fields):
    return client.post(f"/d/demo/signs/{demo.signs.get(gloss=gloss).pk}/keep/", fields)


def shown(client, word_list):
    return [card.gloss for card in client.get(word_list.get_absolute_url()).context["cards"]]


def test_list_needs_no_account_and_only_its_owner_changes_it(client, demo):
    assert "learner" not in client.get("/d/demo/learn/").cookies
    keep(client, demo, "CAT", name="Week <1>")
    word_list = WordList.objects.get()
    keep(client, demo, "DOG", list=word_list.key)
    pupil = Client()
    assert (
        shown(pupil, word_list) == ["CAT", "DOG"]
        and "Week &lt;1&gt;" in pupil.get(word_list.get_absolute_url()).text
    )
    assert pupil.post(word_list.get_absolute_url(), {"delete": ""}).status_code == 404
    keep(pupil, demo, "KEY", list=word_list.key)
    assert shown(client, word_list) == ["CAT", "DOG"]
    pupil.post(word_list.get_absolute_url(), {"copy": ""})
    client.post(word_list.get_absolute_url(), {"remove": demo.signs.get(gloss="CAT").pk})
    assert (shown(client, word_list), shown(pupil, WordList.objects.last())) == (["DOG"], ["CAT", "DOG"])
    client.post("/d/demo/learn/", {"forget": ""})
    assert Learner.objects.count() == 1 and word_list not in WordList.objects.all()


def test_list_follows_merges_hides_drafts_and_prints_key_frames(client, editor, demo):
    keep(client, demo, "CAT")
    word_list = WordList.objects.get()
    keep(client, demo, "DOG", list=word_list.key)
    key, cat = (demo.signs.get(gloss=gloss).pk for gloss in ("KEY", "CAT"))
    editor.post(f"{BENCH}signs/{key}/and/{cat}/", {"keep": key})
    demo.signs.filter(gloss="DOG").update(published=False)
    [(card, _is_drawn)] = client.get(f"/d/demo/sheet/?list={word_list.key}").context["rows"]
    frames = list(ElementTree.fromstring(client.get(f"/figures/{card.figure}/strip.svg").content))
    assert (card.gloss, len(frames)) == ("KEY", 4)


def test_sign_of_the_day_is_steady_and_changes_with_the_day(demo):
    days = [datetime.date(2030, 1, day) for day in range(1, 15)]
    chosen = [sign_of_the_day(demo, day)[0] for day in days]
    assert chosen == [sign_of_the_day(demo, day)[0] for day in days] and len(set(chosen)) > 4


def test_starter_has_an_alphabet_and_topics_that_editors_can_delete(client, demo):
    assert client.get("/d/demo/topics/alphabet/").status_code == 404
    install_starter()
    asl = Dictionary.objects.get(slug="asl")
    assert [card.gloss for card in client.get("/d/asl/topics/alphabet/").context["cards"][:2]] == ["a", "b"]
    page = client.get(f"/d/asl/topics/{asl.topics.get(name='Colours').pk}/").text
    assert 'data-gloss="blue"' in page and "A language model sorted" in page
    asl.topics.filter(name="Colours").delete()
    install_starter()
    assert "Colours" not in client.get("/d/asl/learn/").text


def test_list_that_a_class_opens_outlives_its_teachers_absence(client, demo):
    keep(client, demo, "CAT")
    word_list = WordList.objects.get()
    Learner.objects.update(last_seen=datetime.date(2000, 1, 1))
    shown(Client(), word_list)
    keep(Client(), demo, "DOG")  # a new learner, whose coming clears out the absent ones
    assert shown(Client(), word_list) == ["CAT"]


def test_merging_keeps_progress_in_both_ways(client, editor, demo):
    keep(client, demo, "CAT")
    key, cat = (demo.signs.get(gloss=gloss).pk for gloss in ("KEY", "CAT"))
    progress = Learner.objects.get().progress
    for sign, way in [(key, "read"), (cat, "read"), (cat, "sign")]:
        progress.create(sign_id=sign, way=way, due=timezone.now(), memory={})
    editor.post(f"{BENCH}signs/{key}/and/{cat}/", {"keep": key})
    assert sorted(progress.filter(sign=key).values_list("way", flat=True)) == ["read", "sign"]
