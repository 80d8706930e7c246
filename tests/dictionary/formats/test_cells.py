from hypothesis import example, given
from hypothesis import strategies as st

from dictionary.formats.cells import read_list, read_senses, write_list, write_senses

word = st.text(r"ab1 .,;|()\é", min_size=1, max_size=8).map(lambda text: " ".join(text.split())).filter(bool)
words = st.lists(word, unique=True, max_size=4)


@given(words)
def test_any_list_survives_a_cell(items):
    assert read_list(write_list(items)) == items


@given(st.lists(words, min_size=1, max_size=4).filter(lambda senses: senses[-1]), st.booleans())
@example([["1. mai"]], False)
@example([["a (b"], ["c) d"]], True)
@example([[], ["building"]], False)
def test_any_senses_survive_a_cell(senses, numbered):
    assert read_senses(write_senses(senses, numbered=numbered), numbered=numbered) == senses


def test_signbank_senses_are_read_by_number():
    assert read_senses("1. house, home | 3. shed", numbered=True) == [["house", "home"], [], ["shed"]]


def test_comma_in_brackets_or_a_number_separates_nothing():
    assert read_list("bank (money, loans); 1,000, ") == ["bank (money, loans)", "1,000"]
