"""Which sign a file is of, and what is published."""

import pytest

from dictionary.models import Job, Reference
from dictionary.references.storage import ReferenceWriter
from recognition.clip import write_clip
from tests.support.clips import found_glosses, made_clip, search, write_folder
from tests.support.driving import SIGNS, act, command, entries, written, zipped
from tests.support.videos import made_video

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path):
    def load(names, *options, as_zip=False, **expected):
        files = {name: write_clip(made_clip(name)) if name.endswith("json") else b"text" for name in names}
        path = written(tmp_path / "a.zip", zipped(files)) if as_zip else write_folder(tmp_path / "in", files)
        return command("import_signs", path, *options, **expected)

    return load


def added():
    return sorted(
        Reference.objects.filter(sign__dictionary__slug="demo").values_list("sign__gloss", flat=True)[12:]
    )


@pytest.mark.parametrize(
    ("names", "glosses"),
    [
        (["clips/CORN.json", "README.txt"], ["CORN"]),
        (["TALL/take1.json"], ["TALL"]),
        (["TALL/1.json", "TALL/IMG_0042.json"], ["TALL", "TALL"]),
        (["fruit/APPLE.json"], ["APPLE"]),
        (["mine/TALL/anna.json", "mine/CAT/anna.json", "mine/readme.md"], ["CAT", "TALL"]),
        (["CAT/anna.json"], ["CAT"]),
        (["TALL/tall_anna.json", "TALL/tall2.json"], ["TALL", "TALL"]),
    ],
)
def test_zip_that_is_clear_is_imported_unasked(demo, load, names, glosses):
    load(names, as_zip=True)
    assert added() == glosses


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("name", ["eat/APPLE.json", "eat/CORN.json", "eat/MEAT.json"])
def test_folder_that_may_be_a_topic_is_asked_about(demo, load, as_zip, name):
    assert "--answer names=files" in load([name], as_zip=as_zip, refused=True)
    assert added() == []
    load([name], "--answer", "names=files", as_zip=as_zip)
    assert added() == [name[4:-5]]
    assert "1 already there" in load([name], as_zip=as_zip)


@pytest.mark.parametrize(
    "names",
    [
        ["anna/cat.json", "bob/cat.json"],
        ["anna/CORN.json", "bob/CORN.json"],
        ["clips/take1.json"],
    ],
)
def test_folders_that_may_be_signers_or_hold_no_gloss_are_asked_about(demo, load, names):
    assert "--answer names=files" in load(names, as_zip=True, refused=True)


@pytest.mark.parametrize("name", ["CHEESE-501", "CHEESE-501_left", "cheese.501.main_glosses.jo"])
def test_signbanks_name_finds_its_sign(demo, load, tmp_path, name):
    command("import_lexicon", written(tmp_path / "a.csv", "Signbank ID,gloss\n501,CHEESE\n19,SICK\n"))
    load([f"{name}.json", "COVID-19.json"])
    assert added() == ["CHEESE", "COVID-19"]


def windows_zip(path, name, encoding):
    stand_in = "X" * len(name.encode(encoding))
    content = zipped({f"{stand_in}.json": write_clip(made_clip())})
    return written(path, content.replace(stand_in.encode() + b".json", name.encode(encoding) + b".json"))


@pytest.mark.parametrize(("language", "encoding", "gloss"), [("ru", "cp866", "ДОМ"), ("fr", "cp850", "ÉTÉ")])
def test_names_in_a_windows_zip_are_in_the_languages_code_page(tmp_path, language, encoding, gloss):
    command("import_signs", windows_zip(tmp_path / "a.zip", gloss, encoding), "--languages", language)
    assert list(entries()) == [gloss]


def test_names_in_an_unknown_code_page_are_refused_until_it_is_given(tmp_path):
    path = windows_zip(tmp_path / "a.zip", "ДОМ", "cp866")
    assert "Choose their encoding" in command("import_signs", path, refused=True)
    command("import_signs", path, "--encoding", "cp866")
    assert list(entries()) == ["ДОМ"]


@pytest.mark.parametrize(("options", "published"), [([], False), (["--publish"], True)])
def test_unknown_name_among_existing_signs_is_a_draft(demo, load, options, published):
    load(["APLE.json"], *options)
    assert entries()["APLE"].published == published


def test_first_import_publishes_and_a_later_one_does_not(load):
    load(["A.json"])
    load(["B.json"])
    assert [entry.published for entry in entries().values()] == [True, False]


def test_first_import_that_is_resumed_publishes_and_is_undone_as_one(load, monkeypatch):
    store = ReferenceWriter.store

    def stop_after_one(writer, productions):
        store(writer, productions[:1])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ReferenceWriter, "store", stop_after_one)
        load(["A.json", "B.json"])
    load(["A.json", "B.json"])
    assert [entry.published for entry in entries().values()] == [True, True]
    command("undo_import")
    assert entries() == {}


def test_draft_video_of_a_published_sign_is_not_public(client, editor, demo, tmp_path):
    folder = write_folder(tmp_path / "in", {"CAT.json": made_clip("ZEBRA")})
    made_video(folder / "CAT.mp4")
    command("import_signs", folder, "--draft")
    new = Reference.objects.last()

    def shown():
        return [
            client.get(new.video_url).status_code == 200,
            client.get(f"/figures/{new.pk}.svg").status_code == 200,
            new.video_url in client.get(new.sign.get_absolute_url()).text,
            found_glosses(search(client, made_clip("ZEBRA", 1)))[0] == "CAT",
        ]

    assert not any(shown())
    act(editor, "/admin/dictionary/reference/", "publish", [new])
    assert all(shown())


def test_draft_signs_video_is_published_with_it(client, editor, demo, load):
    load(["ZEBRA.json"], "--draft")
    act(editor, SIGNS, "publish", demo.signs.filter(gloss="ZEBRA"))
    assert found_glosses(search(client, made_clip("ZEBRA.json", 1)))[0] == "ZEBRA"


def test_corrected_credits_are_updated_and_can_be_put_back(demo, load):
    load(["CAT.json"], "--signer", "Zoe", "--licence", "CC0")
    assert "1 credits updated" in load(["CAT.json"], "--signer", "Zoé", "--source", "Club")
    credits = Reference.objects.values_list("signer", "source", "licence")
    assert credits.last() == ("Zoé", "Club", "CC0")
    command("undo_import")
    assert credits.last() == ("Zoe", "", "CC0")


def test_video_of_a_deleted_sign_is_left_out(editor, demo, load):
    act(editor, SIGNS, "delete_selected", demo.signs.filter(gloss="CAT"), post="yes")
    assert "CAT is in “Deleted signs”" in load(["CAT.json"])
    assert "CAT" not in entries()


def test_preview_writes_nothing(demo, load):
    assert "1 new signs, 2 new references" in load(["CAT.json", "NEW.json"], "--preview")
    assert (added(), Job.objects.count()) == ([], 0)
