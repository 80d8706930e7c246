from tests.support.clips import found_glosses, made_clip, search
from tests.support.driving import BENCH, SIGNS, act, command, entries, page_of, submit, written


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
