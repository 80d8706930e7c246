import pytest

from corpus.models import Recording, Sentence
from tests.support.corpus import links, sentences
from tests.support.driving import command, written
from tests.support.videos import made_video

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path):
    return lambda text, *options, **expected: command(
        "import_corpus", written(tmp_path / "a.csv", text), *options, **expected
    )


def spans():
    return list(Sentence.objects.values_list("start", "end"))


def test_columns_about_glosses_and_sentences_are_left_out_by_name(load):
    output = load("video,sentence_name,gloss,gloss_count,sentence,text\na.mp4,take-1,GO NOW,2,We go.,Other\n")
    assert (sentences(), links()) == ([{"en": "We go."}], ["GO", "NOW"])
    assert all(f"Left out '{name}'" in output for name in ("sentence_name", "gloss_count", "text"))


@pytest.mark.parametrize(
    ("headings", "times"),
    [
        ("Begin Time - msec,End Time - msec", "1500,3200"),
        ("Begin Time - hh:mm:ss.ms,End Time - hh:mm:ss.ms", "00:00:01.500,00:00:03.200"),
        ("Begin Time - ss.msec,End Time - ss.msec", "1.5,3.2"),
        ("start_ms,end_ms", "1500,3200"),
        ("startTime,endTime", "1.5,3.2"),
    ],
)
def test_heading_gives_the_unit(load, headings, times):
    load(f"File,{headings},Translation\na.mp4,{times},We go.\n")
    assert spans() == [(1500, 3200)]


def test_large_bare_times_are_asked_about_once(load):
    table = "video,start,end,translation\na.mp4,1500,3200,We go.\n"
    assert "--answer times=milliseconds" in load(table, refused=True)
    load(table, "--answer", "times=milliseconds")
    load(table + "b.mp4,100,900,Yes.\n")
    assert spans() == [(1500, 3200), (100, 900)]


def test_frames_are_not_taken_for_seconds_or_dropped(load):
    assert "start_frame” may hold times" in load(
        "video,start_frame,end_frame,text\na.mp4,5,40,A\n", refused=True
    )


def test_negative_time_is_the_cause_that_is_given(load):
    output = load("video,start,end,translation\na.mp4,-1,-1,We go.\n", refused=True)
    assert "“-1” is not a time" in output
    assert "no rows" not in output


def test_sentences_after_the_videos_end_are_named(load, tmp_path):
    made_video(tmp_path / "a.mp4")
    assert "1 sentences begin after" in load("video,start,end,translation\na.mp4,15,32,We go.\n")


def test_line_of_slashes_is_several_signs(load):
    assert "is read as several signs" in load("video,gloss\na.mp4,我/喝/茶\nb.mp4,你/去/家\n")
    assert sorted(links()) == sorted("我喝茶你去家")


def test_pairs_with_a_slash_are_asked_about(load):
    assert "one sign or several" in load("video,gloss\na.mp4,ME/GO\n", refused=True)


def test_row_that_says_nothing_makes_no_recording(load):
    assert "Left out 'a.csv, Row 3'" in load("video,end,translation\na.mp4,2,We go.\nTotal,2,\n")
    assert Recording.objects.count() == 1
