import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictionary.models import Dictionary, Sense, Sign, Translation
from dictionary.text import fold
from tests.support.clips import found_glosses

WORDS = {
    "EAT": {"en": ["eat"], "fr": ["manger"]},
    "BEAT": {"en": ["beat", "beating"]},
    "THANK-YOU": {"en": ["thank you"]},
    "THANKFUL": {},
    "SCHOOL": {"fr": ["école"]},
    "OX": {"fr": ["bœuf"]},
    "TODAY": {"fr": ["aujourd’hui"]},
    "AT+2": {},
    "AT+3": {},
    "100%": {},
}


@pytest.fixture
def look_up(client, db):
    dictionary = Dictionary.objects.create(slug="words", name="Words", written_languages="en fr")
    for gloss, languages in WORDS.items():
        sense = Sense.objects.create(sign=Sign.objects.create(dictionary=dictionary, gloss=gloss))
        for language, words in languages.items():
            for word in words:
                Translation.objects.create(sense=sense, language=language, text=word)
    return lambda query: found_glosses(client.get("/api/v1/dictionaries/words/signs/", {"q": query}))


@pytest.mark.parametrize(
    ("query", "gloss"),
    [
        ("Eat", "EAT"),
        ("eating", "EAT"),
        ("mangez", "EAT"),
        ("thanks", "THANK-YOU"),
        ("  thank   YOU ", "THANK-YOU"),
        ("ECOLE", "SCHOOL"),
        ("e\u0301coles", "SCHOOL"),
        ("boeuf", "OX"),
        ("aujourd'hui", "TODAY"),
        ("sch", "SCHOOL"),
        ("shcool", "SCHOOL"),
        ("scool", "SCHOOL"),
    ],
)
def test_word_finds_its_sign_first(look_up, query, gloss):
    assert look_up(query)[0] == gloss


@pytest.mark.parametrize(
    ("query", "glosses"), [("at+2", ["AT+2"]), ("%", ["100%"]), (".*", []), ("e_t", []), ("\1", [])]
)
def test_punctuation_is_literal(look_up, query, glosses):
    assert look_up(query) == glosses


def test_marks_that_make_another_letter_are_kept():
    assert fold("が") != fold("か")


@given(st.text(st.characters(max_codepoint=0x52F)))
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)
