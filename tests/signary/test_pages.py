import numpy as np
import pytest
from django.core.management import call_command

from dictionary.models import Dictionary, Relation, Translation
from recognition import non_signs
from recognition.clip import write_clip
from tests.support.clips import made_clip


@pytest.fixture
def apple(demo):
    return demo.signs.get(gloss="APPLE")


def pages_of(sign):
    return ["/", "/about/", "/d/demo/", "/d/demo/words/?q=apple", "/d/demo/browse/", sign.get_absolute_url()]


def results(client):
    return client.post("/d/demo/results/", write_clip(made_clip()), "application/json")


def test_every_page_names_its_language_and_keeps_to_its_origin(client, apple):
    for url in [*pages_of(apple), "/missing/"]:
        response = client.get(url)
        assert "Demo Sign Language" in response.text
        assert "default-src 'self'" in response["Content-Security-Policy"]


def test_only_results_carry_a_gloss(client, apple):
    assert results(client).text.count("data-gloss=") == 10
    for url in ["/", "/d/demo/browse/", apple.get_absolute_url()]:
        assert "data-gloss" not in client.get(url).text


def test_idle_hands_are_told_so_and_still_get_the_closest_signs(client, demo):
    idle = non_signs.idle(made_clip(), np.random.default_rng(0))
    page = client.post("/d/demo/results/", write_clip(idle), "application/json").text
    assert "No good match" in page
    assert page.count("data-gloss=") == 10


def test_entry_shows_senses_relations_and_look_alikes(client, demo, apple):
    Relation.objects.create(sign=demo.signs.get(gloss="CAT"), other=apple, kind="synonym")
    page = client.get(apple.get_absolute_url()).text
    assert all(part in page for part in ["pomme", "Synonyms", ">CAT</a>", "<animate"])
    assert page.count('class="card"') == 6


def test_entry_keeps_its_address_when_renamed(client, apple):
    address = apple.get_absolute_url()
    apple.gloss = "FRUIT"
    apple.save()
    assert "<h1>FRUIT</h1>" in client.get(address).text


def test_draft_is_absent_everywhere(client, demo, apple):
    cat = demo.signs.get(gloss="CAT")
    Relation.objects.create(sign=cat, other=apple, kind="synonym")
    demo.signs.filter(pk=apple.pk).update(published=False)
    for url in [
        apple.get_absolute_url(),
        f"/figures/{apple.references.get().pk}.svg",
        f"/api/v1/dictionaries/demo/signs/{apple.pk}/",
    ]:
        assert client.get(url).status_code == 404
    for url in [
        "/d/demo/words/?q=pomme",
        "/d/demo/browse/?letter=A",
        cat.get_absolute_url(),
        f"/api/v1/dictionaries/demo/signs/{cat.pk}/",
    ]:
        assert "APPLE" not in client.get(url).text
    assert "APPLE" not in results(client).text


def test_hidden_dictionary_is_absent_everywhere(client, apple):
    Dictionary.objects.update(published=False)
    for url in [
        *pages_of(apple)[2:],
        f"/figures/{apple.references.get().pk}.svg",
        "/api/v1/dictionaries/demo/",
    ]:
        assert client.get(url).status_code == 404
    assert results(client).status_code == 404
    assert "No dictionary yet" in client.get("/").text


def test_dictionary_and_written_language_are_remembered(client, demo):
    Dictionary.objects.create(slug="other", name="Other Sign Language")
    assert client.get("/switch/?dictionary=demo&language=fr&next=/d/demo/browse/").url == "/d/demo/browse/"
    assert '<strong lang="fr">pomme' in results(client).text
    assert client.get("/switch/?dictionary=other&next=/d/demo/browse/").url == "/d/other/"
    assert "0 signs in Other Sign Language" in client.get("/").text


def test_switch_never_leaves_the_site(client, demo):
    assert client.get("/switch/?dictionary=demo&next=//example.org/d/demo/").url == "/d/demo/"


def test_editors_text_stays_text(client, demo, apple):
    markup = '"><script>alert(1)</script>'
    demo.signs.filter(pk=apple.pk).update(gloss=markup)
    Translation.objects.update(text="apple " + markup)
    Dictionary.objects.update(name=markup, credit=markup)
    for page in [
        results(client),
        client.get("/d/demo/words/", {"q": markup}),
        *map(client.get, pages_of(apple)),
    ]:
        assert "<script>alert" not in page.text
        assert "&lt;script&gt;alert" in page.text


def test_pages_make_a_fixed_number_of_queries(client, apple, django_assert_max_num_queries):
    for url in pages_of(apple):
        client.get(url)
        with django_assert_max_num_queries(14):
            client.get(url)


def test_tracker_is_compressed_and_cached_for_good(client, demo):
    folder = client.get("/").context["tracker"].manifest["folder"]
    response = client.head(folder + "holistic.js", headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    assert "immutable" in response["Cache-Control"]


def test_migrations_are_up_to_date(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
