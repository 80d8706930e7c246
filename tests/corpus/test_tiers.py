"""What an ELAN file's tiers and annotations are taken for."""

import pytest

from corpus.models import Occurrence, Recording
from dictionary.models import Dictionary
from tests.support.corpus import links, sentences, tiers_file
from tests.support.driving import SIGNS, act, command, entries, written

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path):
    return lambda tiers, *options, **expected: command(
        "import_corpus", tiers_file(tmp_path / "a.eaf", tiers), *options, **expected
    )


@pytest.mark.parametrize("name", ["Nederlands", "Sentences", "Translation (lit)"])
def test_tier_of_sentences_is_a_translation(load, name):
    load({"Gloss": ["KAT"], name: ["De kat slaapt."]}, "--languages", "nl")
    assert sentences() == [{"nl": "De kat slaapt."}]
    assert Dictionary.objects.get().languages == ["nl"]


def test_tiers_that_are_not_used_are_named(load):
    output = load(
        {"Gloss": ["CAT"], "Translation (lit)": ["Cat be."], "Translation": ["A cat."], "Mouth": ["ka"]}
    )
    assert sentences() == [{"en": "A cat."}]
    assert "Left out 'Translation (lit)'" in output
    assert "Left out 'Mouth'" in output


@pytest.mark.parametrize(("language", "gloss"), [("nl", "KAT"), ("en", "CAT")])
def test_glosses_in_two_languages_are_one_set_of_signs(load, language, gloss):
    load({"Gloss NL": ["KAT"], "Gloss EN": ["CAT"]}, "--languages", language)
    assert list(entries()) == [gloss]


@pytest.mark.parametrize("names", [("Signer1", "Signer2"), ("Anna", "Bert")])
def test_signers_in_the_tiers_names_stay_apart(load, names):
    load({f"{kind} {name}": [f"{kind}{name}"] for name in names for kind in ("Gloss", "Translation")})
    assert [each.signer for each in Recording.objects.all()] == [name.upper() for name in names]
    assert len(sentences()) == 2


def test_gloss_tiers_that_may_be_two_signers_are_asked_about(load):
    assert "--answer signers=several" in load({"Gloss Anna": ["A"], "Gloss Bert": ["B"]}, refused=True)


@pytest.mark.parametrize("hands", [("RH", "LH"), ("dominant hand", "non-dominant hand"), ("(MD)", "(MG)")])
def test_hands_are_one_signer(load, hands):
    load({f"Gloss {hand}": ["BUS", hand] for hand in hands})
    assert (Recording.objects.count(), links().count("BUS"), Occurrence.objects.count()) == (1, 1, 3)


def test_notation_makes_no_entry(load):
    notation = [
        "fs-TOWN",
        'DCL:B"flat"',
        "DSM(B):CAR",
        "G(5):WELL",
        "cl:car",
        "$INDEX1",
        "$LIST1:2of3",
        "IX{me}",
        "#OK",
    ]
    load({"Gloss": ["BUS", "(2h)BUS", "BUS^", "BUS^*", "NS:PARIS", *notation]})
    assert list(entries()) == ["BUS", "NS:PARIS"]
    assert links() == ["BUS"] * 4 + ["NS:PARIS"] + [None] * len(notation)


def test_real_corpus_has_no_index_signs_and_no_twins(files):
    command("import_corpus", files / "dgs-korpus.eaf", "--languages", "de")
    assert [gloss for gloss in entries() if "$" in gloss[0] or "^" in gloss] == []
    assert Occurrence.objects.filter(label__startswith="ABER1^").first().sign.gloss == "ABER1"


def test_turkish_letters_keep_their_case_pairs(load, tmp_path):
    command("import_lexicon", written(tmp_path / "a.csv", "gloss\nILIK\nİLİK\n"), "--languages", "tr")
    load({"Gloss": ["ılık", "ilik"]})
    assert links() == ["ILIK", "İLİK"]


def test_another_lists_identifiers_link_nothing(load, tmp_path):
    command("import_lexicon", written(tmp_path / "a.csv", "id,gloss\n1,TEA\n2,BUS\n3,CAT\n"))
    assert "belong to another list" in load({"Gloss": [("CAT", "1"), ("SLEEP", "2")]})
    assert links() == ["CAT", "SLEEP"]
    assert not entries()["SLEEP"].published


def test_own_lists_identifier_wins_over_an_outdated_gloss(load, tmp_path):
    command("import_lexicon", written(tmp_path / "a.csv", "id,gloss\n1,TEA\n2,BUS\n3,CAT\n"))
    load({"Gloss": [("TEA", "1"), ("BUS*", "2"), ("PUSS", "3")]})
    assert links() == ["TEA", "BUS", "CAT"]


def test_gloss_that_fits_two_signs_is_linked_to_neither(load, tmp_path):
    command("import_lexicon", written(tmp_path / "a.csv", "gloss\nPolish\nPOLISH\n"))
    assert "fits several signs" in load({"Gloss": ["polish"]})
    assert (links(), len(entries())) == ([None], 2)


def test_deleted_sign_returns_whole_after_the_corpus_came_again(story, editor, demo):
    eat = demo.signs.get(gloss="EAT")
    eat.occurrences.update(pinned=True)
    act(editor, SIGNS, "delete_selected", [eat], post="yes")
    command("import_corpus", story)
    assert "EAT" not in entries()
    act(editor, "/admin/dictionary/deletedsign/", "restore", [eat])
    assert demo.signs.get(gloss="EAT").occurrences.get().pinned
