import pytest

from corpus.models import Recording, RecordingChange
from dictionary.models import Job, Reference, Upload, Video
from dictionary.references.storage import ReferenceWriter
from dictionary.references.withdrawal import withdraw
from recognition.clip import write_clip
from tests.support.clips import made_clip, write_folder
from tests.support.corpus import sentences, srt
from tests.support.driving import BENCH, command, form_of, imported, messages_in, previewed, upload, written
from tests.support.videos import made_video

SIGNERS = f"{BENCH}signers/"


def add_clip(folder, gloss, signer):
    command(
        "import_signs",
        write_folder(folder / gloss, {f"{gloss}.json": made_clip(gloss, 5)}),
        "--signer",
        signer,
    )


@pytest.mark.parametrize("spellings", [("Zoé", "ZOÉ"), ("S001", "001")])
def test_confirmation_counts_every_spelling_that_goes(editor, tmp_path, spellings):
    add_clip(tmp_path, "CAT", spellings[0])
    add_clip(tmp_path, "DOG", spellings[1])
    add_clip(tmp_path, "HAT", "S0012")
    assert "<strong>2</strong> references" in editor.get(SIGNERS, {"signer": spellings[0]}).text
    editor.post(SIGNERS, {"signer": spellings[0]})
    assert [each.signer for each in Reference.objects.exclude(signer="")] == ["S0012"]


def test_withdrawal_stops_if_there_is_more_than_it_showed(editor, tmp_path):
    add_clip(tmp_path, "CAT", "Zoé")
    confirmation = form_of(editor.get(SIGNERS, {"signer": "Zoé"})) | {"signer": "Zoé"}
    add_clip(tmp_path, "DOG", "Zoé")
    assert "Nothing was saved" in editor.post(SIGNERS, confirmation, follow=True).text
    assert Reference.objects.filter(signer="Zoé").count() == 2


def test_second_click_says_the_same_once(editor, tmp_path):
    add_clip(tmp_path, "CAT", "Zoé")
    editor.post(SIGNERS, {"signer": "Zoé"})
    assert messages_in(editor.post(SIGNERS, {"signer": "Zoé"}, follow=True)) == [
        "Everything of Zoé is deleted."
    ]


@pytest.mark.parametrize("state", ["preview", "failed", "waiting"])
def test_files_of_unfinished_imports_go_unless_they_are_somebody_elses(editor, state):
    for signer in ("Zoé", "", "Al"):
        previewed(editor, "videos", upload(f"by {signer}.json", write_clip(made_clip())), signer=signer)
    Job.objects.update(state=state)
    assert "<strong>2</strong> unfinished imports" in editor.get(SIGNERS, {"signer": "zoé"}).text
    editor.post(SIGNERS, {"signer": "zoé"})
    assert [each.name for each in Upload.objects.all()] == ["by Al.json"]
    assert "when a signer withdrew" in editor.get(Job.objects.last().get_absolute_url()).text


def test_video_that_came_by_itself_goes_with_its_signer(editor, tmp_path):
    command("import_corpus", written(tmp_path / "a.srt", srt("We go.")))
    imported(
        editor,
        "corpus",
        upload("a.mp4", made_video(tmp_path / "x" / "y" / "a.mp4").read_bytes()),
        signer="Zoé",
    )
    editor.post(SIGNERS, {"signer": "Zoé"})
    assert (Video.objects.count(), sentences()) == (0, [])


def test_same_sentences_without_the_name_go_and_do_not_return(editor, tmp_path):
    said = srt("We go.", "It is late.")
    command("import_corpus", written(tmp_path / "a.srt", said), "--signer", "Zoé")
    command("import_corpus", written(tmp_path / "copy.srt", said))
    command("import_corpus", written(tmp_path / "other.srt", srt("Yes.", "We go.")))
    editor.post(SIGNERS, {"signer": "Zoé"})
    assert "has withdrawn" in command("import_corpus", written(tmp_path / "renamed.srt", said))
    assert "has withdrawn" in command(
        "import_corpus", written(tmp_path / "t.csv", "video,text\na.mp4,We go.\n")
    )
    assert [each.name for each in Recording.objects.all()] == ["other"]


def test_what_an_undo_would_bring_back_goes_too(editor, tmp_path):
    for shade, text in enumerate(["We go.", "We went."]):
        made_video(tmp_path / "a.mp4", shade=shade)
        command("import_corpus", written(tmp_path / "a.srt", srt(text)), "--signer", "Zoé")
    assert Video.objects.count() == 2
    editor.post(SIGNERS, {"signer": "Zoé"})
    command("undo_import")
    assert (Video.objects.count(), RecordingChange.objects.count(), sentences()) == (0, 0, [])
    assert "We " not in str(list(Job.objects.values()))


def test_signer_who_withdraws_during_an_import_is_left_out(demo, tmp_path, monkeypatch):
    store = ReferenceWriter.store

    def withdraw_first(writer, productions):
        withdraw(demo, "Zoé")
        store(writer, productions)

    monkeypatch.setattr(ReferenceWriter, "store", withdraw_first)
    command("import_signs", made_video(tmp_path / "in" / "NEW.mp4").parent, "--signer", "Zoé")
    assert (Video.objects.count(), demo.signs.count()) == (0, 12)
