import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognition import webcam
from recognition.encoder import views_of
from recognition.form.describer import shipped_describer
from recognition.form.descriptions import DESCRIPTION
from recognition.form.index import FormIndex
from recognition.form.transcription import TranscriptionError, read_transcription, transcribe
from recognition.form.vocabulary import SLOTS, UNITS, form_of
from recognition.trimming import traced

values = {name: st.sampled_from(slot.unit.names) for name, slot in SLOTS.items()}
whole_forms = st.fixed_dictionaries(values | {"hands": st.just("2")})


def index_of(*forms):
    return FormIndex(np.zeros(0, DESCRIPTION), np.zeros(0, np.intp), dict(enumerate(forms)))


def described(clip):
    return form_of(shipped_describer().describe(views_of(traced(clip)[None]))["codes"][0])


@given(st.fixed_dictionaries({}, optional=values).filter(bool))
def test_any_form_survives_its_transcription(form):
    assert read_transcription(transcribe(form).upper()) == form


def test_mistyped_code_is_named():
    with pytest.raises(TranscriptionError, match="zz is not a code for height"):
        read_transcription("1H 1e.b.zz.0.n.st>1e.b.ch.1.m.on")


@given(st.lists(whole_forms, min_size=1, max_size=6, unique_by=str))
def test_transcription_looks_up_its_own_sign(forms):
    assert [index_of(*forms).look_up(form)[0] for form in forms] == list(range(len(forms)))


def test_one_wrong_choice_keeps_the_sign_and_a_near_handshape_beats_a_far_one():
    index = index_of(
        *(
            {"handshape": shape, "area": area}
            for shape, area in [("fist", "head"), ("index-hooked", "head"), ("fist", "arm")]
        )
    )
    assert index.rank({"handshape": "index-curved", "area": "head"}) == [1, 0, 2]


def test_minimal_pairs_differ_in_one_parameter():
    base = {"hands": "1", "area": "head", "handshape": "fist", "movement": "none"}
    index = index_of(
        base,
        base | {"handshape": "cup"},
        base | {"handshape": "ring", "area": "arm"},
        base | {"area": "body"},
    )
    assert [
        [set(each) for each in index.minimal_sets(name)] for name in ("handshape", "place", "movement")
    ] == [[{0, 1}], [{0, 3}], []]


@pytest.mark.parametrize(
    ("unit", "text", "value"),
    [
        ("area", "forehead > chin", "head"),
        ("area", "weak hand: back", "hand"),
        ("movement", "arc down", "curved"),
        ("handshape", "open_b", "flat"),
        ("handshape", "shower", None),
    ],
)
def test_other_systems_values_are_mapped(unit, text, value):
    assert UNITS[unit].named_by(text) == value


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("father", {"hands": "1", "area": "head", "handshape": "spread", "height": "forehead"}),
        ("mine", {"hands": "1", "area": "body", "orientation": "back", "depth": "near"}),
        ("school", {"hands": "2", "area": "hand", "orientation": "down", "passive_orientation": "up"}),
    ],
)
def test_real_signs_are_described_alike_for_either_hand(wlasl, gloss, expected):
    clip = next(each.clip for each in wlasl if each.gloss == gloss)
    form = described(clip)
    assert {slot: form.get(slot) for slot in expected} == expected
    assert described(webcam.left_handed(clip, None)) == form
