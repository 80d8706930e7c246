"""Which sign a row is, when signs have been renamed, merged, deleted or edited, or two lists meet."""

import pytest

from dictionary.models import Sign
from tests.support.driving import BENCH, SIGNS, act, entries, page_of, submit

ANIMALS = "id,gloss,meaning\nS1,CAT,cat\nS2,DOG,dog\n"
COLOURS = "id,gloss,meaning\nS1,RED,red\nS2,BLUE,blue\nS3,GREY,grey\n"
SHEET = "gloss,meaning,notes,synonyms\nCAT,cat,old,\nDOG,dog,,GO\nHAT,hat,,KEY\n"


@pytest.fixture
def load(load, demo):
    return lambda *arguments, **options: load(*arguments, slug="demo", **options)


def ids(*glosses):
    return [Sign.objects.get(gloss=gloss).pk for gloss in glosses]


def test_another_lists_identifiers_are_asked_about(load):
    load(ANIMALS)
    before = entries()
    assert "--answer identifiers=other" in load(COLOURS, refused=True)
    assert entries() == before


def test_one_clashing_identifier_is_asked_about_too(load):
    load(ANIMALS)
    assert "RED has that of DOG" in load("id,gloss\nS2,RED\nS9,BLUE\n", refused=True)


def test_two_lists_stay_apart_and_each_imports_again_unasked(load):
    load(ANIMALS)
    load(COLOURS, "--answer", "identifiers=other", name="colours.csv")
    assert [entries()[gloss].source_id for gloss in ("CAT", "RED", "GREY")] == [
        "S1",
        "colours:S1",
        "colours:S3",
    ]
    assert "0 new signs, 0 changed" in load(ANIMALS)
    assert "0 new signs, 1 changed" in load(COLOURS.replace("BLUE", "AZURE"), name="renamed.csv")
    assert (entries()["AZURE"].aliases, entries()["DOG"].aliases) == (["BLUE"], [])


def test_editor_can_say_that_they_are_the_same_signs(load):
    load(ANIMALS)
    load(COLOURS, "--answer", "identifiers=same")
    assert entries()["RED"].aliases == ["CAT"]


def test_list_that_keeps_its_meanings_renames_unasked(load):
    load(ANIMALS)
    load("id,gloss,meaning\nS1,KAT,cat\nS2,HOND,dog\n")
    assert entries()["HOND"].aliases == ["DOG"]


def test_gloss_column_is_asked_about_where_few_rows_match(load):
    sheet = "NL gloss,EN gloss\nKAT,CAT\nHUIS,HOUSE\nBOOM,TREE\nFIETS,BIKE\n"
    assert "is it the right dictionary" in load(sheet, refused=True)


@pytest.mark.parametrize("sheet", [SHEET, ANIMALS])
def test_renamed_sign_does_not_return(load, editor, sheet):
    load(sheet)
    submit(editor, page_of("CAT"), gloss="FELINE")
    before = entries()
    assert "0 new signs, 0 changed" in load(sheet)
    assert entries() == before


def test_merged_sign_does_not_return_and_its_words_stay(load, editor):
    load(SHEET)
    dog, hat = ids("DOG", "HAT")
    editor.post(f"{BENCH}signs/{dog}/and/{hat}/", {"keep": dog})
    before = entries()
    assert "merged into DOG" in load(SHEET)
    assert entries() == before
    assert (before["DOG"].words("en"), before["DOG"].synonyms) == ([["dog"], ["hat"]], ["GO", "KEY"])


def test_deleted_sign_does_not_return(load, editor):
    load(SHEET)
    act(editor, SIGNS, "delete_selected", Sign.objects.filter(gloss="CAT"), post="yes")
    assert "CAT is in “Deleted signs”" in load(SHEET)
    assert "CAT" not in entries()


def test_sheet_changes_what_is_new_in_it_and_keeps_the_editors_work(load, editor):
    load(SHEET)
    submit(editor, page_of("CAT"), notes="checked")
    assert "Notes': An editor has changed it here" in load(SHEET.replace("CAT,cat", "CAT,puss"))
    assert (entries()["CAT"].notes, entries()["CAT"].words("en")) == ("checked", [["puss"]])
    load(SHEET, "--overwrite")
    assert entries()["CAT"].notes == "old"


def test_sheet_does_not_publish_again_what_an_editor_hid(load, editor):
    load("gloss,published\nCAT,yes\n")
    act(editor, SIGNS, "unpublish", Sign.objects.filter(gloss="CAT"))
    load("gloss,published\nCAT,yes\n")
    assert not entries()["CAT"].published


def test_relation_that_an_editor_removed_does_not_return(load, editor):
    load(SHEET)
    submit(editor, page_of("DOG"), **{"relations-0-DELETE": "on"})
    load(SHEET)
    assert entries()["DOG"].synonyms == []


def test_annotators_alias_does_not_take_a_row(load, editor):
    submit(editor, page_of("CAT"), aliases="KITTEN")
    assert "1 new signs" in load("gloss,meaning\nKITTEN,kitten\n")


def test_row_that_fits_two_signs_is_refused(load):
    load("gloss\nPolish\nPOLISH\n")
    assert "fits several signs: Polish, POLISH" in load("gloss,meaning\npolish,x\n", refused=True)
