import pytest

from dictionary.models import Description
from dictionary.references.indexing import index_missing
from recognition.clip import write_clip
from tests.support.clips import SIGNS, found_glosses, made_clip, search, write_folder
from tests.support.driving import command, entries, save_form, written

API = "/api/v1/dictionaries/demo/"


@pytest.fixture
def form(client, demo):
    return lambda gloss: client.get(f"{API}signs/{demo.signs.get(gloss=gloss).pk}/").json()["form"]


def test_search_and_entry_give_the_same_computed_form(client, form):
    found = search(client, made_clip("CAT")).json()["form"]
    assert found == form("CAT")
    assert (found["hands"], found["passive"], found["computed"], len(found["active"]["end"])) == (
        1,
        None,
        True,
        6,
    )


def test_each_transcription_finds_its_sign(client, form):
    assert [
        found_glosses(client.get(f"{API}signs/", {"q": form(gloss)["transcription"]}))[0] for gloss in SIGNS
    ] == SIGNS


def test_correction_outlives_recomputation_and_ranks_first(client, editor, demo, form, tmp_path):
    save_form(editor, demo.signs.get(gloss="CAT"), handshape="horns")
    assert entries()["CAT"].form == {"handshape": "horns"}
    Description.objects.update(describer="earlier")
    index_missing(demo)
    command("import_signs", write_folder(tmp_path / "more", {"CAT.json": made_clip("CAT", 1)}))
    assert (form("CAT")["handshape"], form("CAT")["computed"]) == ("horns", True)
    assert found_glosses(client.get(f"{API}signs/?handshape=horns"))[0] == "CAT"
    save_form(editor, demo.signs.get(gloss="CAT"), confirm="all")
    assert form("CAT")["computed"] is False


def test_choices_bring_a_missed_sign_into_the_ten(client, editor, demo):
    clip = made_clip("APPLE", 1)
    missed = next(gloss for gloss in SIGNS if gloss not in found_glosses(search(client, clip)))
    save_form(editor, demo.signs.get(gloss=missed), handshape="horns", area="arm")
    narrowed = client.post(f"{API}search/?handshape=horns&area=arm", write_clip(clip), "application/json")
    assert missed in found_glosses(narrowed)[:2]


def test_form_columns_are_mapped_kept_and_exported(editor, demo, tmp_path):
    sheet = written(
        tmp_path / "a.csv",
        "gloss,Handedness,Strong Hand,Location\nCAT,2s,shower,weak hand: back\nNEW,1,B,chin\n",
    )
    assert "Strong Hand: 1 values are not in Signary's vocabulary" in command("import_lexicon", sheet)
    assert (entries()["CAT"].form, entries()["CAT"].columns["Strong Hand"]) == (
        {"hands": "2", "area": "hand"},
        "shower",
    )
    save_form(editor, demo.signs.get(gloss="NEW"), area="body")
    assert "0 changed" in command("import_lexicon", sheet)
    command("export_lexicon", out := tmp_path / "out.csv")
    command("import_lexicon", out, slug="copy")
    assert entries("copy") == entries()
    command("import_lexicon", written(sheet, "gloss,Handedness,Location\nCAT,,nowhere\n"))
    assert entries()["CAT"].form == {"hands": "2"}
    command("import_lexicon", sheet, "--erase")
    assert entries()["CAT"].form == {}


def test_pages_link_pictures_to_signs_and_hide_drafts(client, editor, demo, form):
    link = f"/d/demo/form/?handshape={form('CAT')['handshape']}"
    assert link in client.get(demo.signs.get(gloss="CAT").get_absolute_url()).text
    assert 'data-gloss="CAT"' in client.get(link).text
    demo.signs.filter(gloss="CAT").update(published=False)
    assert 'data-gloss="CAT"' not in client.get(link).text
    assert [client.get(url).status_code for url in ("/d/demo/form/?area=moon", f"{API}signs/?hands=3")] == [
        400,
        400,
    ]
