from django.core.management import call_command

from recognition.encoder import shipped_encoder
from tests.support.clips import SIGNS, found_glosses

DEMO = "/api/v1/dictionaries/demo/"


def test_dictionary_describes_itself(client, demo):
    described = client.get(DEMO).json()
    assert client.get("/api/v1/dictionaries/").json() == [described]
    assert (described["sign_count"], described["encoder"]) == (12, shipped_encoder().id)
    assert described["landmarks"] == {"pose": 23, "left_hand": 21, "right_hand": 21}


def test_signs_are_listed_in_order(client, demo):
    response = client.get(DEMO + "signs/")
    assert (response.json()["count"], found_glosses(response)) == (12, SIGNS)


def test_entry_has_senses_and_figures_but_no_notes(client, demo):
    demo.signs.update(notes="ask the committee")
    response = client.get(f"{DEMO}signs/{demo.signs.get(gloss='APPLE').pk}/?language=fr")
    entry = response.json()
    assert entry["translations"] == ["pomme"]
    assert entry["senses"] == [{"translations": {"fr": ["pomme"], "en": ["apple"]}}]
    assert client.get(entry["figures"][0]["url"])["Content-Type"] == "image/svg+xml"
    assert "committee" not in response.text


def test_bad_parameters_are_named(client, demo):
    assert "language" in client.get(DEMO + "signs/?language=xx").json()["detail"]
    assert "longer" in client.get(DEMO + "signs/", {"q": "a" * 300}).json()["detail"]
    assert client.get(f"{DEMO}signs/{10**30}/").json()["code"] == "not_found"


def test_schema_is_valid_and_served(client, db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert (
        DEMO.replace("demo", "{slug}") + "search/"
        in client.get("/api/v1/schema/?format=json").json()["paths"]
    )
