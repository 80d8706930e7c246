import sys

import numpy as np
import pytest

from benchmarks.sentences import Row, embedder, sentences_for, similarities, table_of

TABLE = """Table 8. Invented rows.

Topic\tGlosses\tWanted\tGiven\tScore
Home\tCAT SLEEP\tThe cat sleeps.\tA cat sleeps.\t0.50
\tICE.CREAM YOU LIKE?\tDo you like ice cream?\tYou like ice cream?\t0.70
Average\t\t\t\t0.60
"""


def test_only_the_first_printing_of_the_table_is_read():
    assert table_of(TABLE.replace("Table 8", "Table 7").replace("CAT", "DOG") + TABLE + TABLE) == [
        Row(["cat", "sleep"], False, "The cat sleeps.", "A cat sleeps."),
        Row(["ice cream", "you", "like"], True, "Do you like ice cream?", "You like ice cream?"),
    ]
    assert table_of("Another paper") == []


def test_the_plain_words_are_the_products_own():
    assert sentences_for(table_of(TABLE), url="") == [
        ("cat sleep", "words"),
        ("ice cream you like?", "words"),
    ]


def test_angles_are_taken_before_the_mean_and_survive_rounding():
    made, expected = np.array([[1.0000001, 0], [0, 1]]), np.array([[1, 0], [1, 0]])
    assert similarities(made, expected) == pytest.approx((0.5, 0.75))


def test_a_missing_library_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(SystemExit, match="pip install sentence-transformers"):
        embedder()
