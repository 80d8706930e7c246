"""Telling a corrected file from another session's, and giving each its own video."""

import pytest

from corpus.models import Recording, Sentence
from tests.support.corpus import sentences, srt, tiers_file
from tests.support.driving import command, imported, press, previewed, submit, upload, written
from tests.support.videos import made_video

MONDAY = {"Gloss": ["CAT", "EAT"], "Translation": ["The cat eats."]}
TUESDAY = {"Gloss": ["DOG", "GO"], "Translation": ["A dog leaves."]}


@pytest.fixture
def sessions(demo, tmp_path):
    return [
        tiers_file(tmp_path / day / "annotations.eaf", tiers, "video.mp4")
        for day, tiers in (("mon", MONDAY), ("tue", TUESDAY))
    ]


def film(path):
    return made_video(path.with_name("video.mp4"), shade=len(str(path)) + ord(path.parent.name[0]))


@pytest.mark.parametrize("together", [True, False])
def test_two_sessions_are_two_recordings_with_their_own_videos(sessions, together):
    for path in sessions:
        film(path)
    for _twice in range(2):
        for paths in [sessions] if together else [[path] for path in sessions]:
            command("import_corpus", *paths)
    assert sentences() == [{"en": "The cat eats."}, {"en": "A dog leaves."}]
    assert len({each.video_id for each in Recording.objects.exclude(video=None)}) == 2


def test_session_does_not_get_the_other_ones_video(sessions):
    film(sessions[0])
    command("import_corpus", *sessions)
    assert [bool(each.video) for each in Recording.objects.all()] == [True, False]


def test_video_that_two_sessions_name_goes_to_neither(sessions, tmp_path):
    command("import_corpus", *sessions)
    assert "Several sessions" in command("import_corpus", made_video(tmp_path / "video.mp4"), refused=True)
    assert not Recording.objects.exclude(video=None).exists()


@pytest.mark.parametrize(("answer", "count"), [("add", 2), ("replace", 1)])
def test_upload_that_says_something_else_is_asked_about(editor, sessions, answer, count):
    monday, tuesday = (upload(path.name, path.read_bytes()) for path in sessions)
    imported(editor, "corpus", monday)
    url = previewed(editor, "corpus", tuesday)
    assert "Answer the questions first" in press(editor, url, "confirm").text
    assert sentences() == [{"en": "The cat eats."}]
    press(editor, url, "preview", **{"answer-0": answer})
    press(editor, url, "confirm")
    assert (len(sentences()), sentences()[-1]) == (count, {"en": "A dog leaves."})


def test_corrected_credits_are_updated_and_an_editors_correction_stays(editor, tmp_path):
    table = "video,translation,signer,licence\na.mp4,We go.,{},{}\n"
    command("import_corpus", written(tmp_path / "a.csv", table.format("Ann Lee", "CC0")))
    submit(editor, f"/admin/corpus/recording/{Recording.objects.get().pk}/change/", signer="S1")
    command("import_corpus", written(tmp_path / "a.csv", table.format("Ann Lee", "CC BY")))
    assert Recording.objects.values_list("signer", "licence").get() == ("S1", "CC BY")
    command("import_corpus", written(tmp_path / "a.csv", table.format("S2", "CC BY")))
    assert Recording.objects.get().signer == "S2"


def test_video_by_itself_keeps_its_credits_and_draft(client, editor, sessions):
    command("import_corpus", sessions[0])
    video = upload("video.mp4", film(sessions[0]).read_bytes())
    imported(editor, "corpus", video, signer="Zoé", licence="CC0", draft="on")
    assert Recording.objects.exclude(video=None).values_list("signer", "licence", "published").get() == (
        "Zoé",
        "CC0",
        False,
    )


def test_video_by_itself_does_not_replace_another_unasked(sessions, tmp_path):
    film(sessions[0])
    command("import_corpus", sessions[0])
    other = made_video(tmp_path / "video.mp4", shade=9)
    assert "--answer video=replace" in command("import_corpus", other, refused=True)


def test_draft_import_that_adds_to_a_published_recording_hides_it(demo, tmp_path):
    command("import_corpus", written(tmp_path / "a.srt", srt("One.")))
    command("import_corpus", tmp_path / "a.srt", "--draft")
    assert Recording.objects.get().published
    command("import_corpus", written(tmp_path / "a.srt", srt("One.", "Two.")), "--draft")
    assert not Recording.objects.get().published


def test_hidden_stretch_stays_hidden_when_a_file_divides_it(demo, tmp_path):
    command("import_corpus", written(tmp_path / "a.srt", srt("One and two.", seconds=4)))
    Sentence.objects.update(hidden=True)
    command("import_corpus", written(tmp_path / "a.srt", srt("One.", "Two.", "Three.", seconds=2)))
    assert [str(each) for each in Sentence.objects.public()] == ["Three."]


def test_hidden_sentence_stays_hidden_when_it_comes_in_another_file(demo, tmp_path):
    command("import_corpus", written(tmp_path / "a.srt", srt("Private.", "Public.")))
    Sentence.objects.filter(start=0).update(hidden=True)
    command("import_corpus", written(tmp_path / "copy.srt", srt("Private.", "Public.")))
    assert [str(each) for each in Sentence.objects.public()] == ["Public.", "Public."]


def test_elan_file_and_subtitles_in_one_folder_share_their_video(demo, tmp_path):
    tiers_file(tmp_path / "in" / "talk.eaf", MONDAY)
    written(tmp_path / "in" / "talk.fr.srt", srt("Le chat mange."))
    made_video(tmp_path / "in" / "talk.mp4")
    command("import_corpus", tmp_path / "in")
    assert not Recording.objects.filter(video=None).exists()


def test_same_file_again_is_reported_as_unchanged(story):
    assert "1 recordings unchanged" in command("import_corpus", story)


SCRIPT = ["Good morning.", "My name is Al.", "I live here."]


def test_another_signer_of_the_same_sentences_is_another_recording(demo, tmp_path):
    for signer, seconds in (("S1", 3), ("S2", 4)):
        command(
            "import_corpus",
            written(tmp_path / signer / "a.srt", srt(*SCRIPT, seconds=seconds)),
            "--signer",
            signer,
        )
    assert [each.signer for each in Recording.objects.all()] == ["S1", "S2"]


@pytest.mark.parametrize(
    "later", [srt(*SCRIPT, seconds=4), srt(SCRIPT[0], "Bye.")], ids=["retimed", "shorter"]
)
def test_session_that_shares_sentences_replaces_nothing_unasked(editor, later):
    imported(editor, "corpus", upload("a.srt", srt(*SCRIPT)))
    assert "Answer the questions first" in imported(editor, "corpus", upload("a.srt", later)).text
