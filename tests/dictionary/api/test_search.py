import json

import numpy as np
import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from dictionary.models import Dictionary, Translation
from recognition.clip import MAX_BYTES, write_clip
from tests.support.clips import SIGNS, found_glosses, made_clip, search

SEARCH = "/api/v1/dictionaries/demo/search/"


def test_search_gives_ten_signs_best_first_with_no_account_or_token(demo):
    client = Client(enforce_csrf_checks=True)
    results = search(client, made_clip("APPLE", take=1, fps=12)).json()["results"]
    confidences = [result["confidence"] for result in results]
    assert len(results) == 10
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1.001
    assert (results[0]["gloss"], results[0]["translations"]) == ("APPLE", ["apple"])
    assert client.get(results[0]["url"]).status_code == 200


def test_search_makes_one_query_and_stores_nothing(client, demo):
    search(client, made_clip())
    with CaptureQueriesContext(connection) as queries:
        search(client, made_clip())
    # PostgreSQL holds the rate limit's count too.
    assert [query["sql"].split()[0] for query in queries if "rate_counts" not in query["sql"]] == ["SELECT"]


def test_changes_show_in_the_next_search(client, demo):
    search(client, made_clip())
    Translation.objects.filter(text="apple").update(text="fruit")
    assert search(client, made_clip()).json()["results"][0]["translations"] == ["fruit"]
    demo.signs.filter(gloss="APPLE").update(published=False)
    assert "APPLE" not in found_glosses(search(client, made_clip()))
    demo.signs.get(gloss="BOOK").references.get().delete()
    assert sorted(found_glosses(search(client, made_clip()))) == SIGNS[2:]


def test_empty_dictionary_has_no_match(client, db):
    Dictionary.objects.create(slug="demo", name="Demo")
    answer = search(client, made_clip()).json()
    assert (answer["match"], answer["results"]) == (False, [])


def handless():
    clip = made_clip()
    clip.points[:, 23:] = np.nan
    return write_clip(clip)


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "malformed"),
        (b"", 400, "empty"),
        (json.dumps({"width": 1, "height": 1, "frames": []}), 400, "empty"),
        (handless(), 400, "no_hands"),
        (b" " * (MAX_BYTES + 1), 413, "too_large"),
    ],
    ids=["malformed", "no body", "no frames", "handless", "oversized"],
)
@pytest.mark.parametrize("url", [SEARCH, "/d/demo/results/"])
def test_bad_clip_is_refused_with_its_cause(client, demo, url, body, status, code):
    response = client.post(url, body, content_type="application/json")
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["detail"]


def test_rate_limit_cannot_be_dodged_with_a_header(client, demo, monkeypatch):
    monkeypatch.setitem(settings.RATES, "search", "2/min")
    body = write_clip(made_clip())
    statuses = [
        client.post(
            SEARCH, body, "application/json", headers={"X-Forwarded-For": f"client-{number}"}
        ).status_code
        for number in range(3)
    ]
    assert statuses == [200, 200, 429]
