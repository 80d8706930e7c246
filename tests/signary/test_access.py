"""Every route, as a visitor, as an editor of another dictionary and as the owner."""

import pytest
from django.apps import apps

from recognition.clip import write_clip
from tests.support.clips import made_clip
from tests.support.walking import (
    DRAFT,
    FORM,
    PUBLIC,
    addresses,
    build_site,
    client_for,
    routes,
    text_of,
    undone,
)

CLIP = write_clip(made_clip("ZEBRA", DRAFT, fps=10))
AUTOCOMPLETE = {"app_label": "dictionary", "model_name": "relation", "field_name": "other"}
# Anyone may add to these.
OPEN_TABLES = {"Learner", "WordList", "Item", "Progress", "Tally"}


@pytest.fixture(autouse=True)
def _site(demo, tmp_path):
    build_site(demo, tmp_path)


def requests_to(route, client):
    if route == "admin/logout/":
        client = client_for("visitor")
    yield lambda address: client.get(address, AUTOCOMPLETE if "autocomplete" in route else {})
    if route.endswith(("words/", "signs/", "examples/")):
        # Near enough to find what is private, and no leak when the page repeats it.
        yield lambda address: client.get(address, {"q": "secre"})
        yield lambda address: client.get(address, {"q": "word"})
    if route.startswith("d/") and route.endswith(("sheet/", "live/", "way>/", "contribute/", "try/", "pk>/")):
        yield lambda address: client.get(address, {"list": "shared", "figure": DRAFT, "sign": DRAFT})
        yield lambda address: client.get(address, {"topic": DRAFT})
    yield lambda address: client.post(address, FORM)
    if route.endswith(("search/", "results/", "attempt/", "transcribe/", "landmarks/")):
        yield lambda address: client.post(address, CLIP, "application/json")
    if route.endswith("sentence/"):
        yield lambda address: client.post(address, {"signs": [DRAFT]}, "application/json")
        yield lambda address: client.post(address, {"signs": [PUBLIC]}, "application/json")


def stored():
    """Every row, but for the outsider's own jobs."""
    rows = set()
    for app in ("dictionary", "corpus", "learning", "auth"):
        for model in apps.get_app_config(app).get_models(include_auto_created=True):
            own = {"dictionary__slug": "other"} if model.__name__ == "Job" else {}
            for row in model._base_manager.exclude(**own).values_list():
                cells = (bytes(cell) if isinstance(cell, memoryview) else cell for cell in row)
                rows.add((model.__name__, repr(list(cells))))
    return rows


@pytest.mark.parametrize("name", ["visitor", "outsider"])
def test_stranger_gets_nothing_private_and_changes_nothing(name):
    client, before, faults = client_for(name), stored(), []
    for route in routes():
        for address, pk in addresses(route, name).items():
            for send in requests_to(route, client):
                response = send(address)
                text, status = text_of(response), response.status_code
                is_private = pk not in (None, PUBLIC) or "/hidden/" in address or "/workbench/demo" in address
                if status >= 500 or (is_private and status < 300) or "SECRET" in text.upper():
                    place = text.upper().find("SECRET")
                    faults.append((address, status, text[max(place - 80, 0) : place + 20]))
    assert faults == []
    after = stored()
    assert before - after == set()
    assert {table for table, _row in after - before} <= OPEN_TABLES


def test_owner_reaches_every_route_and_what_is_private():
    """So the strangers were refused real things. It fails for a new route that the walk cannot reach."""
    client, reached, private, failed = client_for("owner"), set(), set(), []
    for route in routes():
        for address in addresses(route, "owner"):
            for send in requests_to(route, client):
                with undone():
                    response = send(address)
                if response.status_code >= 500:
                    failed.append((address, response.exc_info and response.exc_info[1]))
                elif response.status_code not in (404, 405):
                    reached.add(route)
                if "SECRET" in text_of(response):
                    private.add(address)
    assert failed == []
    assert set(routes()) - reached == {"admin/r/", "admin/r/<path:content_type_id>/<path:object_id>/"}
    assert private >= {
        f"/references/{DRAFT}/video.mp4",
        f"/references/{PUBLIC}/original",
        f"/recordings/{DRAFT}/poster.jpg",
        f"/admin/workbench/demo/contributions/{DRAFT}/video",
        f"/admin/dictionary/sign/{DRAFT}/change/",
        "/admin/workbench/demo/lexicon.csv",
        "/admin/autocomplete/",
        "/gifts/giver/",
    }
