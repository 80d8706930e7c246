import numpy as np
import pytest

from recognition.formats.packs import PackError, read_pack

TABLE = "gloss,split,fps,width,height,file,start,frames\n007,test,25,640,480,a.npz,2,3\n"


@pytest.fixture
def read(tmp_path):
    np.savez(tmp_path / "a.npz", points=np.arange(6).reshape(6, 1, 1) * np.ones((6, 65, 3), np.float16))

    def read(table):
        (tmp_path / "clips.csv").write_text(table)
        return read_pack(tmp_path)

    return read


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", " , "),
        f"{TABLE}\n,,,\n \n",
        TABLE.upper().replace("A.NPZ", "a.npz"),
    ],
    ids=["plain", "Excel's UTF-8", "spaces", "empty rows", "capitals"],
)
def test_table_reads_the_same_however_it_was_saved(read, table):
    (example,) = read(table)
    assert (example.gloss, example.split, example.clip.points[:, 0, 0].tolist()) == ("007", "test", [2, 3, 4])


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (",25,", ",NaN,", "line 2: fps is 'NaN'"),
        (",2,3", ",5,3", "does not hold"),
        ("007", "", "line 2: It has no gloss."),
        ("gloss", "word", "It lacks gloss."),
        (",", ";", "with commas between them"),
        ("gloss", "Our clips\ngloss", "The first line"),
    ],
)
def test_bad_table_is_refused_with_its_cause(read, good, bad, cause):
    with pytest.raises(PackError, match=cause):
        read(TABLE.replace(good, bad))


def test_table_in_another_encoding_is_refused(tmp_path):
    (tmp_path / "clips.csv").write_text(TABLE.replace("007", "été"), "cp1252")
    with pytest.raises(PackError, match="UTF-8"):
        read_pack(tmp_path)


def test_heading_may_be_typed_as_words(read):
    (example,) = read(TABLE.replace("split", "Unseen sign").replace("test", "1"))
    assert example.unseen_sign
