import re
import shutil

import polib
import pytest
from django.conf import settings
from django.utils.translation import trans_real

from scripts import messages

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z%]|--[a-z-]+")


def catalogue(language):
    return polib.pofile(messages.ROOT / "locale" / language / "LC_MESSAGES" / "django.po")


def sources(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


@pytest.fixture(scope="module")
def found():
    if not shutil.which("xgettext"):
        pytest.skip("needs gettext's xgettext to find the strings")
    return sources(messages.find_messages())


@pytest.fixture
def compiled(monkeypatch):
    """Fresh catalogues, also when pytest is run without make."""
    messages.compile_catalogues()
    monkeypatch.setattr(trans_real, "_translations", {})
    yield
    # A request leaves its language active, and later tests expect English.
    trans_real.deactivate()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_is_translated(language):
    # A fuzzy or obsolete entry does not count as translated.
    assert [entry.msgid for entry in catalogue(language) if not entry.translated()] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_translations_keep_placeholders_and_options(language):
    for entry in catalogue(language).translated_entries():
        expected = sorted(PLACEHOLDER.findall(entry.msgid))
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert sorted(PLACEHOLDER.findall(text)) == expected, entry.msgid


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_holds_every_string(language, found):
    assert {(None, "Skip to content", ""), (None, "The wrist turns", "")} <= found
    assert found - sources(catalogue(language)) == set(), "run scripts/messages.py extract"


def test_a_page_follows_the_browsers_language_and_says_who_translated_it(client, demo, compiled):
    page = client.get("/d/demo/learn/", headers={"Accept-Language": "fr"}).text
    assert '<html lang="fr"' in page
    assert "Mes listes" in page
    assert "(modèle de langage) a traduit" in page.partition("<footer>")[2]


def test_the_chosen_language_is_remembered(client, demo, compiled):
    client.get("/switch/?dictionary=demo&interface=es")
    page = client.get("/d/demo/learn/", headers={"Accept-Language": "fr"}).text
    assert '<html lang="es"' in page
    assert "Mis listas" in page
