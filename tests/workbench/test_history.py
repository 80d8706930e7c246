from functools import partial

import pytest

from learning.models import Item
from tests.support.clips import found_glosses, made_clip, search
from tests.support.driving import (
    BENCH,
    SIGNS,
    act,
    command,
    entries,
    form_of,
    messages_in,
    page_of,
    submit,
    written,
)
from tests.support.state import state_of


def test_history_names_the_editor_and_reverts(editor, demo):
    before, apple = entries(), demo.signs.get(gloss="APPLE")
    submit(
        editor, page_of("APPLE"), gloss="CIDER", **{"senses-0-words_en": "cider", "other_glosses:fr": "CIDRE"}
    )
    history = editor.get(f"{SIGNS}{apple.pk}/history/", follow=True).text
    assert "ada" in history and "<del>apple</del> → <ins>cider</ins>" in history
    editor.post(f"{BENCH}signs/{apple.pk}/history/", {"revert": apple.edits.first().pk})
    assert entries() == before


def test_merge_keeps_both_signs_words_references_and_address(client, editor, demo, tmp_path):
    lexicon = written(
        tmp_path / "a.csv", 'id,gloss,meaning,synonyms\na,APPLE,apple,\nb,BOOK,book,"CAT, APPLE"\n'
    )
    command("import_lexicon", lexicon)
    apple, book = demo.signs.filter(gloss__in=["APPLE", "BOOK"]).order_by("gloss")
    url = act(editor, SIGNS, "merge", [apple, book]).url
    assert "Merge, and keep BOOK" in editor.get(url).text
    editor.post(url, {"keep": apple.pk})
    merged = entries()["APPLE"]
    assert (merged.words("en"), merged.synonyms, merged.aliases) == ([["apple"], ["book"]], ["CAT"], ["BOOK"])
    assert found_glosses(search(client, made_clip("BOOK", 1)))[0] == "APPLE"
    assert client.get(book.get_absolute_url()).url == apple.get_absolute_url()
    assert "has been merged into APPLE" in command("import_lexicon", lexicon, "--preview")


def test_merge_keeps_only_one_of_the_two_that_are_compared(editor, demo):
    apple, book, cat = demo.signs.filter(gloss__in=["APPLE", "BOOK", "CAT"]).order_by("gloss")
    before = entries()
    assert editor.post(f"{BENCH}signs/{apple.pk}/and/{book.pk}/", {"keep": cat.pk}).status_code == 200
    assert entries() == before


def test_merge_can_keep_the_second_sign(editor, demo):
    apple, book = demo.signs.filter(gloss__in=["APPLE", "BOOK"]).order_by("gloss")
    editor.post(f"{BENCH}signs/{apple.pk}/and/{book.pk}/", {"keep": book.pk})
    assert "APPLE" not in entries()
    assert entries()["BOOK"].aliases == ["APPLE"]


def revert(editor, edit):
    return editor.post(f"{BENCH}signs/{edit.sign_id}/history/", {"revert": edit.pk}, follow=True)


def test_revert_changes_only_what_that_edit_changed(editor, demo):
    apple = demo.signs.get(gloss="APPLE")
    submit(editor, page_of("APPLE"), notes="wrong", **{"senses-0-words_en": "pear"})
    edit = apple.edits.first()
    submit(editor, page_of("APPLE"), published="", **{"senses-0-words_fr": "poire"})
    revert(editor, edit)
    entry = entries()["APPLE"]
    assert (entry.notes, entry.published, entry.senses) == ("", False, [{"en": ["apple"], "fr": ["poire"]}])


def test_revert_keeps_a_later_value_and_names_it(editor, demo):
    submit(editor, page_of("CAT"), notes="first", aliases="PUSS")
    edit = demo.signs.get(gloss="CAT").edits.first()
    submit(editor, page_of("CAT"), notes="second")
    assert "stay as they are: Notes" in revert(editor, edit).text
    assert (entries()["CAT"].notes, entries()["CAT"].aliases) == ("second", [])


def test_revert_from_an_outdated_page_is_stopped(editor, colleague, demo):
    submit(editor, page_of("CAT"), notes="first")
    edit = demo.signs.get(gloss="CAT").edits.first()
    url = f"{BENCH}signs/{edit.sign_id}/history/"
    stale = form_of(editor.get(url)) | {"revert": edit.pk}
    submit(colleague, page_of("CAT"), aliases="PUSS")
    assert "Nothing was saved" in editor.post(url, stale, follow=True).text
    assert entries()["CAT"].notes == "first"


@pytest.mark.parametrize(
    "change", [{"senses-0-words_en": "a", "senses-0-words_fr": "b"}, {"senses-0-DELETE": "on"}]
)
def test_revert_keeps_the_sense_that_was_chosen_for_an_example(editor, story, demo, change):
    apple = demo.signs.get(gloss="APPLE")
    apple.occurrences.update(sense=apple.senses.get())
    before = state_of(demo)
    submit(editor, page_of("APPLE"), **change)
    revert(editor, apple.edits.first())
    assert state_of(demo) == before


@pytest.fixture
def pair(story, demo, tmp_path):
    lexicon = 'gloss,meaning,synonyms,topics\nCAT,cat,"APPLE, DOG",Pets\n'
    command("import_lexicon", written(tmp_path / "a.csv", lexicon))
    apple, cat = demo.signs.filter(gloss__in=["APPLE", "CAT"]).order_by("gloss")
    cat.occurrences.update(sense=cat.senses.get(), pinned=True)
    return apple, cat


@pytest.mark.parametrize("way", ["restore", "revert"])
def test_merge_is_undone_whole(client, editor, demo, pair, way):
    apple, cat = pair
    client.post(f"/d/demo/signs/{cat.pk}/keep/", {"name": "Mine"})
    before = state_of(demo)
    editor.post(f"{BENCH}signs/{apple.pk}/and/{cat.pk}/", {"keep": apple.pk})
    if way == "revert":
        revert(editor, apple.edits.first())
    else:
        act(editor, "/admin/dictionary/deletedsign/", "restore", [cat])
    assert state_of(demo) == before
    assert Item.objects.get().sign == cat
    assert found_glosses(search(client, made_clip("CAT", 1)))[0] == "CAT"


def test_merges_come_apart_in_order(editor, demo, pair):
    apple, cat = pair
    key = demo.signs.get(gloss="KEY")
    before = state_of(demo)
    editor.post(f"{BENCH}signs/{apple.pk}/and/{cat.pk}/", {"keep": apple.pk})
    editor.post(f"{BENCH}signs/{apple.pk}/and/{key.pk}/", {"keep": key.pk})
    restore = partial(act, editor, "/admin/dictionary/deletedsign/", "restore")
    assert "Restore that one first" in editor.get(restore([cat]).url).text
    restore([cat, apple])
    assert state_of(demo) == before


def test_double_click_on_merge_ends_on_the_kept_sign(editor, pair):
    apple, cat = pair
    url = f"{BENCH}signs/{apple.pk}/and/{cat.pk}/"
    sent = form_of(editor.get(url)) | {"keep": apple.pk}
    editor.post(url, sent)
    page = editor.post(url, sent, follow=True)
    assert (page.request["PATH_INFO"], messages_in(page)) == (page_of("APPLE"), ["CAT is merged into APPLE."])
