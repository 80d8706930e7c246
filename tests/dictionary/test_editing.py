import pytest

from dictionary.models import DeletedSign, Dictionary, Reference, Sign
from dictionary.references.duplicates import find_duplicates
from tests.support.clips import found_glosses, made_clip, search, write_folder
from tests.support.driving import BENCH, SIGNS, act, command, entries, form_of, page_of, submit, written

BIN = "/admin/dictionary/deletedsign/"


def listed(client, query):
    return [sign.gloss for sign in client.get(f"{SIGNS}?{query}").context["cl"].result_list]


def test_saving_an_untouched_page_changes_nothing(editor, tmp_path):
    command(
        "import_lexicon",
        written(tmp_path / "a.csv", 'gloss,notes,topics,aliases,Origin\nAPPLE,"a\nb",Food,X,"c\nd"'),
    )
    before, edits = entries(), Sign.objects.get(gloss="APPLE").edits.count()
    assert submit(editor, page_of("APPLE")).status_code == 302
    assert (entries(), Sign.objects.get(gloss="APPLE").edits.count()) == (before, edits)


def test_second_of_two_editors_is_shown_the_first_ones_change(editor, admin_client):
    url = page_of("APPLE")
    stale = form_of(editor.get(url))
    submit(admin_client, url, notes="theirs")
    refusal = editor.post(url, stale | {"notes": "mine"})
    assert "Nothing was saved" in refusal.text and "<ins>theirs</ins>" in refusal.text
    assert entries()["APPLE"].notes == "theirs"
    editor.post(url, form_of(refusal))
    assert entries()["APPLE"].notes == "mine"


def test_deleted_sign_is_restored_whole(client, editor, demo):
    cat, apple = demo.signs.get(gloss="CAT"), demo.signs.get(gloss="APPLE")
    cat.relations.create(other=apple, kind="variant")
    before = entries()
    act(editor, SIGNS, "delete_selected", [apple], post="yes")
    assert "APPLE" not in found_glosses(search(client, made_clip()))
    assert client.get(apple.get_absolute_url()).status_code == 404
    submit(editor, page_of("CAT"), notes="")
    assert "ada" in editor.get(BIN).text
    act(editor, BIN, "restore", [apple])
    assert entries() == before
    assert found_glosses(search(client, made_clip()))[0] == "APPLE"


def test_restoring_over_a_new_sign_of_the_same_gloss_is_explained(editor, demo):
    editor.post(f"{SIGNS}{(apple := demo.signs.get(gloss='APPLE')).pk}/delete/", {"post": "yes"})
    submit(editor, f"{SIGNS}add/", gloss="APPLE", dictionary=demo.pk)
    assert "Rename that one first" in editor.get(act(editor, BIN, "restore", [apple]).url).text
    act(editor, BIN, "delete_selected", [apple], post="yes")
    assert not DeletedSign.with_deleted.filter(pk=apple.pk).exists()


def test_bulk_publishing_leaves_history(client, editor, demo):
    signs = demo.signs.filter(gloss__in=["CAT", "DOG"])
    act(editor, SIGNS, "unpublish", signs)
    assert client.get("/api/v1/dictionaries/demo/").json()["sign_count"] == 10
    act(editor, SIGNS, "publish", signs)
    assert [edit.comment for edit in signs[0].edits.all()[:2]] == ["Published", "Made a draft"]


def test_lists_show_what_needs_work(editor, demo, tmp_path):
    blurred = made_clip("ZEBRA")
    blurred.points[::3, 44:] = blurred.points[1::3, 44:] = float("nan")
    command(
        "import_signs",
        write_folder(tmp_path / "more", {"ÉTÉ.json": made_clip("CAT", 1), "ZEBRA.json": blurred}),
    )
    assert listed(editor, "needs=tracking") == ["ZEBRA"]
    assert {"CAT", "ÉTÉ"} <= set(listed(editor, "needs=duplicate"))
    assert "APPLE" not in listed(editor, "needs=translation")
    assert len(listed(editor, "needs=video")) == 14
    assert (listed(editor, "q=ete"), listed(editor, "q=POMME")) == (["ÉTÉ"], ["APPLE"])
    cat, summer = demo.signs.filter(gloss__in=["CAT", "ÉTÉ"])
    editor.post(f"{BENCH}signs/{cat.pk}/and/{summer.pk}/", {"relate": "homonyms"})
    find_duplicates(demo)
    assert "ÉTÉ" not in listed(editor, "needs=duplicate")


def test_removed_reference_is_not_searched_until_it_is_put_back(client, editor):
    submit(editor, page_of("APPLE"), **{"references-0-removed": "on"})
    assert "APPLE" not in found_glosses(search(client, made_clip()))
    submit(editor, page_of("APPLE"), **{"references-0-removed": ""})
    assert found_glosses(search(client, made_clip()))[0] == "APPLE"


@pytest.fixture
def foreign(tmp_path, db):
    command(
        "import_signs",
        write_folder(tmp_path / "other", {"SECRET.json": made_clip()}),
        "--draft",
        slug="other",
    )
    return Sign.objects.get(gloss="SECRET")


def test_editor_sees_nothing_of_another_dictionary(editor, foreign):
    lists = [SIGNS, f"{SIGNS}?dictionary=other", "/admin/", "/admin/dictionary/reference/", f"{SIGNS}add/"]
    lists.append("/admin/autocomplete/?app_label=dictionary&model_name=relation&field_name=other&term=sec")
    for page in [*lists, f"{SIGNS}{foreign.pk}/change/", f"{SIGNS}{foreign.pk}/history/"]:
        text = editor.get(page, follow=True).text
        assert "SECRET" not in text and "OTHER" not in text, page
    reference = Reference.objects.get(sign=foreign)
    for page in [
        "/admin/workbench/other/",
        "/admin/workbench/other/lexicon.csv",
        f"{BENCH}signs/{foreign.pk}/history/",
        f"/figures/{reference.pk}.svg",
    ]:
        assert editor.get(page).status_code == 404, page


def test_editor_changes_nothing_in_another_dictionary(editor, foreign):
    act(editor, SIGNS, "publish", [foreign])
    submit(editor, f"{SIGNS}add/", gloss="MINE", dictionary=foreign.dictionary_id)
    editor.post(f"/admin/dictionary/dictionary/{foreign.dictionary_id}/delete/", {"post": "yes"})
    assert [(entry.gloss, entry.published) for entry in entries("other").values()] == [("SECRET", False)]


def test_naming_an_editor_lets_them_sign_in(client, admin_client, demo, django_user_model):
    user = django_user_model.objects.create_user("new")
    submit(admin_client, f"/admin/dictionary/dictionary/{demo.pk}/change/", editors=[user.pk])
    client.force_login(user)
    assert client.get(BENCH).status_code == 200
    assert Dictionary.objects.get().editors.get() == user
