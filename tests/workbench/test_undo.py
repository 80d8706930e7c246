import pytest

from corpus.models import Occurrence, Recording, Rules
from dictionary.models import Job, Sign, Video
from tests.support.clips import found_glosses, made_clip, search, write_folder
from tests.support.corpus import RIGHT, SENTENCES, elan, links
from tests.support.driving import (
    SIGNS,
    act,
    command,
    entries,
    imported,
    page_of,
    press,
    previewed,
    submit,
    upload,
    written,
)
from tests.support.state import state_of
from tests.support.videos import made_video

SHEET = "id,gloss,Senses (en),Senses (de),topics,Origin,synonyms\n"
SHEET += "1,APPLE,1. fruit,1. Obst,Food,old,NEW\n2,NEW,1. new,,,,CAT\n"


@pytest.fixture
def load(demo, tmp_path):
    return lambda text, *options: command("import_lexicon", written(tmp_path / "a.csv", text), *options)


def test_lexicon_is_undone_whole(demo, load):
    before = state_of(demo)
    load(SHEET)
    assert "1 signs deleted, 1 signs put back" in command("undo_import")
    assert state_of(demo) == before


def test_imports_are_undone_from_the_last_and_one_that_changed_nothing_is_passed_over(demo, load):
    load("gloss\nA\n")
    load("gloss\nB\n")
    load("gloss\nB\n")
    command("undo_import")
    assert ("A" in entries(), "B" in entries()) == (True, False)
    command("undo_import")
    assert "no import to undo" in command("undo_import", refused=True)


def test_later_edits_stay_and_are_named(editor, load):
    load("gloss,meaning,notes\nAPPLE,fruit,first\nNEW,new,\nOTHER,,\n")
    submit(editor, page_of("APPLE"), notes="mine")
    submit(editor, page_of("NEW"), notes="mine")
    output = command("undo_import")
    assert "'APPLE: Notes'" in output
    assert "'NEW'" in output
    assert (entries()["APPLE"].notes, entries()["APPLE"].words("en")) == ("mine", [["apple"]])
    assert ("NEW" in entries(), "OTHER" in entries()) == (True, False)


def test_swapped_glosses_come_back_with_their_relations(demo, load):
    load("id,gloss,meaning,variants\n1,A,a,C\n2,B,b,\n3,C,c,\n")
    before = state_of(demo)
    load("id,gloss,meaning,variants\n1,B,a,A\n2,A,b,\n3,C,c,A\n")
    command("undo_import")
    assert state_of(demo) == before


def test_gloss_that_was_taken_meanwhile_is_named(editor, demo, load):
    load("id,gloss,meaning\n1,A,a\n")
    load("id,gloss,meaning\n1,B,a\n")
    submit(editor, page_of("CAT"), gloss="A")
    assert "Another sign now has the gloss A" in command("undo_import")


def test_dropped_sense_comes_back_with_its_examples(story, demo, load):
    load("gloss,Senses (en)\nAPPLE,1. apple | 2. cider\n")
    Occurrence.objects.filter(label="APPLE").update(sense=Sign.objects.get(gloss="APPLE").senses.last())
    before = state_of(demo)
    load("gloss,Senses (en)\nAPPLE,1. apple\n")
    command("undo_import")
    assert state_of(demo) == before


def test_videos_are_undone_even_after_their_drafts_were_published(client, editor, demo, tmp_path):
    before = state_of(demo)
    folder = write_folder(tmp_path / "in", {"NEW.json": made_clip("NEW"), "CAT.json": made_clip("ZEBRA")})
    made_video(folder / "NEW.mp4")
    command("import_signs", folder)
    act(editor, SIGNS, "publish", demo.signs.all())
    command("undo_import")
    assert state_of(demo) == before
    assert "NEW" not in found_glosses(search(client, made_clip("NEW")))


def test_new_recording_is_undone_with_its_signs_aliases_and_rules(editor, demo, tmp_path):
    before = state_of(demo)
    files = [elan(tmp_path / "a.eaf"), made_video(tmp_path / "story.mp4")]
    url = previewed(editor, "corpus", *(upload(path.name, path.read_bytes()) for path in files))
    press(editor, url, "preview", suffixes="*", aliases="EAT-1H = EAT")
    press(editor, url, "confirm")
    assert (Rules.objects.count(), Video.objects.count()) == (1, 1)
    assert "recordings deleted" in press(editor, url, "undo").text
    assert state_of(demo) == before
    assert "already been undone" in editor.post(url, {"undo": ""}, follow=True).text


def test_corrected_recording_comes_back_with_its_video_and_pins(story, demo):
    Occurrence.objects.filter(label="EAT-1H").update(pinned=True)
    before = state_of(demo)
    made_video(story.with_name("STORY.MP4"), shade=9)
    elan(
        story,
        [(start + 9, end, text) for start, end, text in RIGHT if "EAT" not in text],
        [],
        [SENTENCES[1], (5000, 6000, "More.")],
    )
    command("import_corpus", story, "--licence", "CC0")
    assert state_of(demo) != before
    command("undo_import")
    assert state_of(demo) == before


def test_recording_that_was_curated_since_stays_with_its_signs(story):
    Occurrence.objects.filter(label="cat").update(pinned=True)
    output = command("undo_import")
    assert "'story (S001)'" in output
    assert (Recording.objects.count(), "PEAR" in links()) == (1, True)


def test_any_import_can_be_undone_in_the_admin(editor):
    imported(editor, "lexicon", upload("a.csv", "gloss\nA\n"))
    first = Job.objects.get()
    imported(editor, "lexicon", upload("b.csv", "gloss\nB\n"))
    press(editor, first.get_absolute_url(), "undo")
    assert ("A" in entries(), "B" in entries()) == (False, True)
