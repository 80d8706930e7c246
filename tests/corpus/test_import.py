import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.formats.elan import read_elan
from corpus.importing.corrections import Mark, pair_up
from corpus.models import Occurrence, Recording, Sentence, Wording
from dictionary.models import Reference, Video
from tests.support.corpus import RIGHT, SENTENCES, elan, links
from tests.support.driving import BENCH, act, command, entries, run_jobs, submit, written
from tests.support.videos import made_video

pytestmark = pytest.mark.django_db
EXAMPLES = "/admin/corpus/occurrence/"


def test_annotations_are_linked_by_gloss_and_rule_and_two_hands_count_once(story):
    assert links() == ["CAT", "EAT", "APPLE", None, "APPLE", "PEAR", "BOOK"]
    recording = Recording.objects.get()
    assert (recording.signer, recording.video.width, recording.source) == ("S001", 96, "Our corpus")


def test_vocabulary_id_wins_and_unknown_glosses_can_be_listed(demo, tmp_path):
    right = [
        (0, 9, "CAT", entries()["DOG"].source_id),
        (10, 19, "MUM"),
        (20, 29, "nobody"),
        (30, 39, "P-A-T"),
    ]
    output = command(
        "import_corpus", elan(tmp_path / "a.eaf", right, []), "--list-unknown", "--alias", "mum=LOVE"
    )
    assert links() == ["DOG", "LOVE", None, None]
    assert "Unknown glosses: nobody\n" in output and entries()["LOVE"].aliases == ["mum"]


def test_corrected_file_updates_and_keeps_the_curation(story, editor, demo, tmp_path):
    cat, eat, apple, _depiction, _apple, pear, _book = Occurrence.objects.order_by("start")
    act(editor, EXAMPLES, "pin", [apple])
    act(editor, EXAMPLES, "hide", [pear])
    submit(
        editor,
        f"{EXAMPLES}{cat.pk}/change/",
        sign=demo.signs.get(gloss="DOG").pk,
        translation_fr="Le chien mange.",
    )
    later = [
        (start + 40, end + 40, "FISH" if text == "EAT-1H" else text)
        for start, end, text in RIGHT
        if "DS" not in text
    ]
    renamed = elan(tmp_path / "story v2.eaf", later, [], [(0, 1500, "The dog fishes."), SENTENCES[1]])
    assert "1 recordings updated" in command("import_corpus", renamed)
    assert links() == ["DOG", "FISH", "APPLE", "APPLE", "PEAR"]
    assert Occurrence.objects.get(pinned=True) == apple and Occurrence.objects.get(hidden=True) == pear
    assert sorted(Wording.objects.filter(sentence=eat.sentence).values_list("text", flat=True)) == [
        "Le chien mange.",
        "The dog fishes.",
    ]
    assert Recording.objects.get().video


def test_another_session_with_the_same_file_name_replaces_nothing(story, tmp_path):
    other = elan(tmp_path / "b" / "story.eaf", [(0, 9, "KEY")], [], [(0, 9, "A key.")], {"other.mp4": 0})
    command("import_corpus", other)
    assert Sentence.objects.count() == 3


marks = st.lists(
    st.builds(lambda start, text: Mark(start, start + 9, text), st.integers(0, 99), st.sampled_from("abc")),
    max_size=12,
)


@given(marks, marks)
def test_each_stored_row_is_paired_at_most_once_and_unchanged_ones_always(old, new):
    pairs = pair_up(old, new)
    assert len(set(pairs.values())) == len(pairs)
    assert {new[place] for place in pairs if new[place] == old[pairs[place]]} == set(old) & set(new)


def test_slots_without_times_and_dependent_tiers_get_times(tmp_path):
    def aligned(name, first, second):
        return f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}" TIME_SLOT_REF1="{first}" TIME_SLOT_REF2="{second}"/></ANNOTATION>'

    parts = "".join(
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="b"/></ANNOTATION>'
        for name in "cd"
    )
    slots = '<TIME_SLOT TIME_SLOT_ID="1" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="2"/><TIME_SLOT TIME_SLOT_ID="3" TIME_VALUE="400"/>'
    text = f'<ANNOTATION_DOCUMENT>{slots}<TIER TIER_ID="x">{parts}</TIER><TIER TIER_ID="y">{aligned("a", 1, 2)}{aligned("b", 2, 3)}</TIER></ANNOTATION_DOCUMENT>'
    tiers = read_elan(written(tmp_path / "a.eaf", text)).tiers
    assert [[each[:2] for each in tier.annotations] for tier in tiers] == [
        [(200, 300), (300, 400)],
        [(0, 200), (200, 400)],
    ]


def test_video_comes_later_and_its_offset_applies(demo, examples, tmp_path):
    assert "These videos are missing" in command(
        "import_corpus", elan(tmp_path / "a.eaf", media={"late one.mov": 500})
    )
    assert examples("CAT")[0]["video"] == ""
    assert "No recording names" in command("import_corpus", made_video(tmp_path / "other.mp4"), refused=True)
    command("import_corpus", made_video(tmp_path / "Late One.mp4", seconds=3))
    Recording.objects.update(whole_video=True)
    [example] = examples("CAT")
    assert example["video"] and (example["start"], example["end"], example["glosses"][0]["start"]) == (
        0.5,
        2,
        0.6,
    )


def test_subtitles_join_by_name_even_when_imported_apart(demo, examples, tmp_path):
    french = "WEBVTT\n\nNOTE ignore me\n\nfirst\n00:00.000 --> 00:02.000 line:0\n<i>Le chat</i> &amp;\nla pomme\n\nsecond\n00:03.000 --> 00:04.000\nFin de tout\n"
    files = {
        "talk-signs.srt": "1\r\n00:00:00,100 --> 00:00:00,500\r\ncat\r\n",
        "talk.fr.vtt": french,
        "talk.en.srt": "1\n00:00:00,050 --> 00:00:01,900\nThe cat is 42\n".encode("utf-16"),
    }
    for name, content in files.items():
        command("import_corpus", written(tmp_path / name, content))
    assert examples("CAT")[0]["translations"] == {"en": "The cat is 42", "fr": "Le chat & la pomme"}
    assert "00:01:02,500" in command(
        "import_corpus", written(tmp_path / "bad.srt", "1\n0:1 --> 2\nx\n"), refused=True
    )


def test_table_names_its_signs_without_times(demo, examples, tmp_path):
    made_video(tmp_path / "clips" / "a.mp4")
    table = 'Sentences\nVideo;French;Signs;Start;End\nclips\\a.mp4;Le chat;"THANK YOU; PUSS/CAT";;\nb.mp4;Non;NO WAY;1,5;0:03\nc.mp4;x;X;soon;\n'
    assert "Row 5': “soon” is not a time" in command(
        "import_corpus", written(tmp_path / "s.csv", table), "--publish", refused=True
    )
    assert links() == ["THANK YOU", "CAT", "NO WAY"]
    [example] = examples("CAT")
    assert (bool(example["video"]), example["end"], example["translations"]) == (
        True,
        None,
        {"fr": "Le chat"},
    )
    assert (examples("NO WAY")[0]["start"], examples("NO WAY")[0]["end"]) == (1.5, 3)


def test_occurrence_becomes_a_reference_and_goes_with_its_signer(story, editor):
    act(editor, EXAMPLES, "make_references", Occurrence.objects.filter(label="cat"))
    run_jobs()
    reference = Reference.objects.untracked().get()
    assert (reference.sign.gloss, reference.signer) == (
        "CAT",
        "S001",
    ) and 300 <= reference.video.milliseconds <= 600
    editor.post(f"{BENCH}signers/", {"signer": "S001"})
    assert not (Video.objects.exists() or Sentence.objects.exists() or Reference.objects.untracked().exists())
    assert "Its signer has withdrawn" in command("import_corpus", story)


def test_dgs_file_has_two_signers_and_two_languages(client, files):
    for _twice in range(2):
        command("import_corpus", files / "dgs-korpus.eaf")
    assert client.get("/api/v1/dictionaries/demo/").json()["sentence_count"] == 317
    assert Wording.objects.filter(language="en").count() == 313
    assert dict(Recording.objects.values_list("signer", "video_name")) == {
        "ber-12": "1413703_1a1.mp4",
        "ber-13": "1413703_1b1.mp4",
    }
    assert not [gloss for gloss in entries() if gloss.endswith("*") or gloss.startswith("$GEST")]


def test_lsfb_files_import_or_say_why_not(files):
    command("import_corpus", files / "lsfb-S059.eaf", "--sentence-tier", "signed unit")
    assert [gloss for gloss in entries() if gloss.startswith(("REGARDER", "DS:")) and "." not in gloss] == [
        "REGARDER"
    ]
    assert 426 <= Occurrence.objects.count() < 450 and Sentence.objects.count() == 40
    assert "No tier has glosses" in command("import_corpus", files / "lsfb-no-gloss-tier.eaf", refused=True)


def test_peruvian_subtitles_give_signs_inside_sentences(files):
    command("import_corpus", *sorted(files.glob("lsp-*.srt")), "--languages", "es")
    assert (
        Occurrence.objects.filter(sign__gloss="hola").first().sentence.wordings.get().text == "Hola a todos"
    )
    assert Sentence.objects.count() == (files / "lsp-sentences.srt").read_text().count("-->")
