import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictionary.formats.encodings import OFFERED, Decoder, encoding_named
from dictionary.formats.files import FileError
from tests.support.driving import written


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("tr", "cp1254", "Gloss;Translation\nIŞIK;ışık\nDAĞ;dağ\n"),
        ("en", "cp1252", "Glosa;Tradução\nMÃE;mãe\nAÇÚCAR;açúcar\nMAÇÃ;maçã\n"),
        ("ru", "cp1251", "gloss;meaning\nДОМ;дом\n"),
        ("pl", "cp1250", "gloss;meaning\nŻÓŁW;żółw\n"),
        ("is", "cp1252", "gloss;x\nÅÄÖ;ÁÉÍ\nÞÚ;ÞÁ\n"),
        ("zh-cn", "gbk", "gloss;meaning\n老师;老师\n"),
        ("zh-tw", "cp950", "gloss;meaning\n老師;老師\n"),
        ("ja", "cp932", "gloss;meaning\n猫;ねこ\n"),
        ("ru", "utf-16", "gloss\nДОМ\n"),
        ("ru", "utf-8-sig", "gloss\nДОМ\n"),
    ],
)
def test_text_is_unicode_or_in_the_code_page_of_the_languages(tmp_path, language, encoding, text):
    assert Decoder(["en", language]).read(written(tmp_path / "a.csv", text.encode(encoding))) == text


def test_text_of_another_script_is_refused_until_its_encoding_is_chosen(tmp_path):
    path = written(tmp_path / "a.csv", "gloss;meaning\nДОМ;дом\nКОТ;кошка".encode("cp1251"))
    with pytest.raises(FileError, match="choose its encoding"):
        Decoder(["en"]).read(path)
    decoder = Decoder(["en"], "cp1251")
    assert "КОТ" in decoder.read(path)
    assert decoder.used == {"Windows-1251": ["a.csv"]}


def test_utf_8_is_never_taken_for_a_code_page(tmp_path):
    @given(st.text("AÉÃÇçãéœŒ€’“…ışİДом老师ñü;\n abc$^*°²→\ue000ʔ", min_size=1))
    def check(text):
        assert Decoder(["fr"]).read(written(tmp_path / "a.csv", text)) == text

    check()


@pytest.mark.parametrize("encoding", OFFERED)
def test_each_encoding_on_offer_can_be_chosen(tmp_path, encoding):
    text = "gloss\n" + "".join(letter for letter in "éŞДαאبก猫한" if letter.encode(encoding, "ignore"))
    path = written(tmp_path / "a.csv", text.encode(encoding))
    assert Decoder(["en"], encoding_named(encoding)).read(path) == text
