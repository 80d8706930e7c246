import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.formats.subtitles import read_subtitles
from corpus.models import Recording
from dictionary.formats.files import FileError
from dictionary.text import tidy
from tests.support.corpus import links, sentences, srt
from tests.support.driving import command, entries, written

pytestmark = pytest.mark.django_db
ROLLING = """WEBVTT
Language: fr

00:00.400 --> 00:02.900 align:start position:0%
\x20
il<00:01.000><c> pleut</c>

00:02.900 --> 00:02.910 align:start position:0%
il pleut
\x20

00:02.910 --> 00:05.500 align:start position:0%
il pleut
on<00:03.400><c> rentre</c>

00:05.500 --> 00:05.510 align:start position:0%
on rentre
"""


def texts(content):
    return [each.text for annotations in read_subtitles(content).values() for each in annotations]


@pytest.mark.parametrize(
    "text",
    [
        "IX{me} GO {CL:car}",
        "He was born in\n1998",
        "12",
        "From 00:00:01,000 to 00:00:02,000",
        "It ran\n00:00:01,000 --> 00:00:02,000, he said",
        "a <laughs> b < c",
        r"C:\New R&D &copy",
    ],
)
@pytest.mark.parametrize("header", ["", "WEBVTT\n\n"])
def test_cue_keeps_its_text_as_written(header, text):
    assert texts(header + srt(text, "Next", text)) == [tidy(text), "Next", tidy(text)]


@given(st.lists(st.text("ab 19{}:,\n", min_size=1, max_size=12).filter(str.strip), min_size=1, max_size=4))
def test_no_cue_loses_or_gains_a_character(cues):
    cues = [cue.replace("{b}", "b") for cue in cues]
    assert texts(srt(*cues)) == list(map(tidy, cues))


def test_markup_goes():
    assert texts(srt(r"{\an8}<i>A</i> <font color='red'>b</font> &amp; c")) == ["A b & c"]


def test_two_voices_in_a_cue_are_two_signers():
    read = read_subtitles("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Hello.</v>\n<v Bob>Hi.\n")
    assert {voice: each[0].text for voice, each in read.items()} == {"Ann": "Hello.", "Bob": "Hi."}


def test_mistyped_time_is_named_by_its_line():
    with pytest.raises(FileError, match="Line 6 "):
        read_subtitles(srt("a", "b").replace("00:00:03,000", "00:00:3,000"))


def test_rolling_captions_give_each_line_once(tmp_path):
    assert [each[:3] for each in read_subtitles(ROLLING)[""]] == [
        (400, 2900, "il pleut"),
        (2910, 5500, "on rentre"),
    ]
    command("import_corpus", written(tmp_path / "a.vtt", ROLLING))
    assert sentences()[0] == {"fr": "il pleut"}


def test_sentences_without_spaces_are_not_glosses(tmp_path):
    lines = [
        "我们去学校吧",
        "今天天气很好",
        "他是我的老师",
        "明天见",
        "你叫什么名字",
        "我不知道啊",
        "请再说一遍",
    ]
    command("import_corpus", written(tmp_path / "a.zh.srt", srt(*lines)))
    assert (len(sentences()), entries()) == (7, {})


@pytest.mark.parametrize("name", ["Family signs", "family-signs", "Simple sentences"])
def test_title_is_not_a_kind(tmp_path, name):
    command("import_corpus", written(tmp_path / f"{name}.srt", srt("We meet.", "This is Al.")))
    assert (Recording.objects.get().video_name, len(sentences()), entries()) == (name, 2, {})


def test_slow_single_words_are_asked_about(tmp_path):
    path = written(tmp_path / "a.srt", srt(*"abcdefg"))
    assert "--answer subtitles=glosses" in command("import_corpus", path, refused=True)
    command("import_corpus", path, "--answer", "subtitles=glosses")
    assert links() == [*"abcdefg"]


def test_line_of_glosses_is_not_one_sign(tmp_path):
    path = written(tmp_path / "a-glosses.srt", srt("ME SHOP GO", "YOU COME WANT"))
    assert "one sign or several" in command("import_corpus", path, refused=True)
    command("import_corpus", path, "--answer", "glosses=several")
    assert links() == ["ME", "SHOP", "GO", "YOU", "COME", "WANT"]


def test_folders_of_glosses_and_sentences_are_joined(tmp_path):
    written(tmp_path / "glosses" / "talk.srt", srt("me", "go", "you", "stay", seconds=1.5))
    written(tmp_path / "sentences" / "talk.srt", srt("I go.", "You stay."))
    command("import_corpus", tmp_path)
    assert [each.occurrences.count() for each in Recording.objects.get().sentences.all()] == [2, 2]


def test_sessions_in_two_folders_stay_apart(tmp_path):
    written(tmp_path / "mon" / "talk.srt", srt("I go."))
    written(tmp_path / "tue" / "talk.srt", srt("You stay."))
    command("import_corpus", tmp_path)
    assert Recording.objects.count() == 2


@pytest.mark.parametrize(
    ("ending", "code"), [("zh-Hans", "zh"), ("eng", "en"), ("ger", "de"), ("Spanish", "es"), ("en.sdh", "en")]
)
def test_language_ending_is_understood(tmp_path, ending, code):
    command("import_corpus", written(tmp_path / f"talk.{ending}.srt", srt("A b.")), "--languages", "fr")
    assert (Recording.objects.get().name, sentences()) == ("talk", [{code: "A b."}])


def test_other_ending_is_part_of_the_name(tmp_path):
    command("import_corpus", written(tmp_path / "talk.old.srt", srt("A b.")))
    assert (Recording.objects.get().name, sentences()) == ("talk.old", [{"en": "A b."}])


def test_same_subtitles_in_two_formats_count_once(tmp_path):
    written(tmp_path / "a.srt", srt("I go."))
    written(tmp_path / "a.vtt", "WEBVTT\n\n" + srt("I go."))
    command("import_corpus", tmp_path)
    assert sentences() == [{"en": "I go."}]
