from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from dictionary.models import Dictionary, Reference, Sign, Vectors
from tests.support.clips import found_glosses, made_clip, search, write_folder

pytestmark = pytest.mark.django_db


def run(folder, *options, slug="new"):
    output = StringIO()
    call_command("import_signs", folder, "--dictionary", slug, *options, stdout=output)
    return output.getvalue()


def test_both_layouts_make_a_searchable_dictionary(client, tmp_path):
    files = {
        "e\u0301te\u0301.json": made_clip("CAT"),
        "A.B+2/one.JSON": made_clip("DOG"),
        "A.B+2/two.json": made_clip("DOG", 1),
        ".DS_Store": b"",
    }
    assert "2 new signs, 3 new references" in run(write_folder(tmp_path, files))
    assert found_glosses(search(client, made_clip("CAT", 2), "new")) == ["été", "A.B+2"]


def test_second_import_changes_nothing(tmp_path):
    run(write_folder(tmp_path, {"CAT.json": made_clip()}))
    assert "0 new signs, 0 new references, 1 already there" in run(tmp_path)
    assert Vectors.objects.count() == 1


def test_gloss_in_another_case_joins_its_sign(demo, tmp_path):
    run(write_folder(tmp_path / "more", {"apple.json": made_clip(take=1)}), "--signer", "S2", slug="demo")
    assert [each.signer for each in Reference.objects.filter(sign__gloss="APPLE")] == ["", "S2"]


def test_bad_files_are_named_and_the_rest_go_on(tmp_path, capsys):
    write_folder(
        tmp_path, {"CAT.json": made_clip(), "CUT.json": b'{"width"', "a/b/c.json": made_clip(), "x.txt": b""}
    )
    with pytest.raises(CommandError):
        run(tmp_path)
    errors = capsys.readouterr().err
    assert all(cause in errors for cause in ("'CUT.json': The clip is not valid JSON", "too deep", "x.txt"))
    assert [sign.gloss for sign in Sign.objects.all()] == ["CAT"]


def test_failed_import_leaves_no_empty_dictionary(tmp_path):
    with pytest.raises(CommandError):
        run(write_folder(tmp_path, {"CUT.json": b"{"}))
    with pytest.raises(CommandError, match="slug"):
        run(tmp_path, slug="no spaces")
    assert not Dictionary.objects.exists()


def test_drafts_are_not_found(client, tmp_path):
    run(write_folder(tmp_path, {"CAT.json": made_clip()}), "--draft")
    assert found_glosses(search(client, made_clip(), "new")) == []


def test_vectors_of_an_earlier_encoder_are_replaced_by_the_next_import(client, demo, tmp_path):
    Vectors.objects.update(encoder="earlier")
    assert found_glosses(search(client, made_clip())) == []
    run(write_folder(tmp_path / "other", {"CAT.json": made_clip()}))
    assert found_glosses(search(client, made_clip()))[0] == "APPLE"
