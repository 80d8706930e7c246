from hypothesis import given
from hypothesis import strategies as st

from dictionary.editing.entries import Entry
from dictionary.editing.three_way import with_change

words = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=2, unique=True)
entries = st.builds(
    Entry,
    gloss=st.sampled_from("AB"),
    source_id=st.just("1"),
    notes=st.sampled_from(["", "x", "y"]),
    topics=words.map(sorted),
    columns=st.dictionaries(st.sampled_from("pq"), st.sampled_from("12")),
    senses=st.lists(st.dictionaries(st.sampled_from(["en", "fr"]), words, min_size=1), max_size=3),
)


def all_words(entry):
    return {(code, word) for sense in entry.senses for code, texts in sense.items() for word in texts}


@given(entries, entries)
def test_change_on_its_own_starting_point_gives_its_result(old, new):
    assert with_change(old, old, new) == (new, [])
    assert with_change(new, old, old) == (new, [])


@given(entries, entries, entries)
def test_word_that_the_change_does_not_know_is_never_lost_and_none_is_made_up(now, old, new):
    merged, _conflicts = with_change(now, old, new)
    assert all_words(now) - all_words(old) <= all_words(merged) <= all_words(now) | all_words(new)
