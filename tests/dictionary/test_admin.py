import re

import pytest

from dictionary.models import Dictionary, Sign
from tests.support.clips import found_glosses
from tests.support.driving import SIGNS, submit


@pytest.mark.parametrize(
    "page",
    [
        "",
        "dictionary/dictionary/",
        "dictionary/dictionary/add/",
        "dictionary/sign/?q=pomme",
        "dictionary/site/",
    ],
)
def test_admin_pages_need_an_editor(client, admin_client, demo, page):
    assert admin_client.get(f"/admin/{page}", follow=True).status_code == 200
    assert "/admin/login/" in client.get(f"/admin/{page}").url


def test_sign_is_added_with_its_translations(admin_client, demo):
    submit(
        admin_client,
        SIGNS + "add/",
        dictionary=demo.pk,
        gloss="WARN",
        **{"senses-0-words_fr": "avertir, prévenir\r\n\r\nalerter"},
    )
    entry = admin_client.get("/api/v1/dictionaries/demo/signs/?q=prevenir&language=fr").json()["results"][0]
    assert (entry["gloss"], entry["translations"]) == ("WARN", ["avertir, prévenir", "alerter"])


def test_editing_one_language_keeps_the_other(admin_client, demo):
    apple = demo.signs.get(gloss="APPLE")
    submit(admin_client, f"{SIGNS}{apple.pk}/change/", **{"senses-0-words_en": "cider"})
    assert sorted(apple.senses.get().translations.values_list("text", flat=True)) == ["cider", "pomme"]
    assert found_glosses(admin_client.get("/api/v1/dictionaries/demo/signs/?q=cider")) == ["APPLE"]


def test_taken_gloss_is_explained(admin_client, demo):
    response = submit(admin_client, f"{SIGNS}{demo.signs.get(gloss='CAT').pk}/change/", gloss="DOG")
    assert "already has a sign with this gloss" in response.text


def test_sign_cannot_be_related_to_itself(admin_client, demo):
    cat = demo.signs.get(gloss="CAT")
    relation = {"relations-TOTAL_FORMS": 1, "relations-0-other": cat.pk, "relations-0-kind": "synonym"}
    assert "Choose another sign" in submit(admin_client, f"{SIGNS}{cat.pk}/change/", **relation).text


def test_relation_is_removed_from_either_sign(admin_client, demo):
    cat, dog = demo.signs.filter(gloss__in=["CAT", "DOG"])
    cat.relations.create(other=dog, kind="synonym")
    submit(admin_client, f"{SIGNS}{dog.pk}/change/", **{"relations_to-0-DELETE": "on"})
    assert cat.related_signs() == []


def test_sign_is_deleted_with_its_references(admin_client, demo):
    admin_client.post(f"{SIGNS}{demo.signs.get(gloss='APPLE').pk}/delete/", {"post": "yes"})
    assert found_glosses(admin_client.get("/api/v1/dictionaries/demo/signs/?q=apple")) == []


def test_dictionary_is_deleted_after_a_count_of_what_goes(admin_client, demo):
    url = f"/admin/dictionary/dictionary/{demo.pk}/delete/"
    assert "Signs: 12" in admin_client.get(url).text
    admin_client.post(url, {"post": "yes"})
    assert not Sign.objects.exists()


def test_host_names_the_site_and_chooses_its_dictionary(client, admin_client, demo):
    other = Dictionary.objects.create(slug="other", name="Other Sign Language")
    page = admin_client.get("/admin/dictionary/site/").url
    submit(admin_client, page, name="Our signs", default_dictionary=other.pk, about="We are a <club>.")
    assert re.search("<title>.*Other Sign Language · Our signs</title>", client.get("/").text)
    assert "We are a &lt;club&gt;." in client.get("/about/").text
