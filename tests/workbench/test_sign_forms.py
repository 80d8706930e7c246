from tests.support.driving import BENCH, command, entries, save_form, written


def test_form_is_not_saved_over_somebody_elses(editor, demo):
    cat = demo.signs.get(gloss="CAT")
    save_form(editor, cat, handshape="horns")
    assert "Nothing was saved" in save_form(editor, cat, handshape="cup", seen="").text
    assert entries()["CAT"].form == {"handshape": "horns"}


def test_admin_lists_minimal_pairs(editor, tmp_path):
    command(
        "import_lexicon",
        written(
            tmp_path / "a.csv",
            "gloss,hands,location,handshape,movement\nMUM,1,chin,5,none\nSIS,1,chin,L,none\nFAR,2,chest,L,none\n",
        ),
    )
    text = editor.get(f"{BENCH}minimal-pairs/?confirmed=on").text
    assert "MUM" in text and "SIS" in text and "FAR" not in text


def test_unknown_value_saves_nothing(editor, demo):
    page = save_form(editor, demo.signs.get(gloss="CAT"), handshape="horns", area="moon")
    assert "moon is not one of the available choices" in page.text
    assert entries()["CAT"].form == {}


def test_curated_form_can_be_forgotten(editor, demo):
    cat = demo.signs.get(gloss="CAT")
    save_form(editor, cat, confirm="main")
    assert len(entries()["CAT"].form) == 4
    save_form(editor, cat, forget="")
    assert entries()["CAT"].form == {}
