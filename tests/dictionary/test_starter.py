from dataclasses import replace

import numpy as np
import pytest

from dictionary.models import Dictionary, Reference, Sign, Vectors
from dictionary.starter.archive import STARTER, read_starter, write_starter
from dictionary.starter.builder import build_starter
from dictionary.starter.installer import install_starter
from recognition import non_signs
from recognition.clip import write_clip
from recognition.encoder import shipped_encoder
from recognition.formats.packs import LabelledClip
from tests.support.clips import found_glosses, made_clip, search


@pytest.fixture(scope="module")
def small():
    """CAT has two variants, KITTEN shares one of its videos, and DOG has one signer besides a test signer."""
    examples = [
        LabelledClip("cat", made_clip("CAT"), "a", take="one video"),
        LabelledClip("cat", made_clip("CAT", 1), "b"),
        LabelledClip("cat", made_clip("APPLE"), "c"),
        LabelledClip("cat", made_clip("APPLE", 1), "d"),
        LabelledClip("kitten", made_clip("CAT"), "a", take="one video"),
        LabelledClip("dog", made_clip("DOG"), "a"),
        LabelledClip("dog", made_clip("DOG", 1), "t", split="test"),
    ]
    return build_starter(examples, shipped_encoder())


@pytest.fixture
def install(db, tmp_path):
    def install(starter):
        write_starter(starter, tmp_path / "starter.zip")
        install_starter(tmp_path / "starter.zip")

    return install


def test_shipped_starter_fits_the_shipped_encoder():
    starter = read_starter(STARTER)
    assert (starter.encoder, len(starter.signs)) == (shipped_encoder().id, 2000)
    assert np.mean([any(variant.figure for variant in sign.variants) for sign in starter.signs]) >= 0.89
    assert STARTER.stat().st_size <= 10_000_000


def test_figures_need_two_signers_and_synonyms_lend_theirs(small):
    figures = {sign.gloss: [bool(variant.figure) for variant in sign.variants] for sign in small.signs}
    assert figures == {"cat": [True, True], "dog": [False], "kitten": [True]}
    assert small.signs[0].synonyms == ["kitten"]


def test_result_plays_the_variant_that_matched(client, install, small):
    install(small)
    for shape, reference in zip(["CAT", "APPLE"], Reference.objects.filter(sign__gloss="cat"), strict=True):
        page = client.post("/d/asl/results/", write_clip(made_clip(shape, 5)), "application/json").text
        assert f"/figures/{reference.pk}.svg" in page
    assert "computed, not recorded" in page
    assert "No picture" in page


def test_upgrade_renews_vectors_and_keeps_the_editors_changes(client, install, small):
    install(replace(small, encoder="earlier"))
    Sign.objects.filter(gloss="cat").update(gloss="CAT-1")
    Sign.objects.filter(gloss="dog").delete()
    Reference.objects.filter(sign__gloss="CAT-1").last().delete()
    install(small)
    assert sorted(found_glosses(search(client, made_clip("CAT"), "asl"))) == ["CAT-1", "kitten"]
    assert Reference.objects.count() == Vectors.objects.filter(encoder=small.encoder).count() == 2


def test_deleted_starter_stays_deleted(install, small):
    install(replace(small, encoder="earlier"))
    Dictionary.objects.all().delete()
    install(small)
    assert not Dictionary.objects.exists()


def test_hosts_own_asl_dictionary_is_left_alone(install, small):
    Dictionary.objects.create(slug="asl", name="Ours")
    install(small)
    assert not Sign.objects.exists()


def test_new_signers_find_their_signs_and_idle_hands_find_none(client, db, wlasl):
    install_starter()
    examples = [each for each in wlasl if each.split == "test"][::20]
    answers = [search(client, each.clip, "asl") for each in examples]
    assert (
        np.mean([each.gloss in found_glosses(answer) for each, answer in zip(examples, answers, strict=True)])
        > 0.8
    )
    assert np.mean([answer.json()["match"] for answer in answers]) > 0.9
    rng = np.random.default_rng(0)
    assert (
        np.mean([search(client, non_signs.idle(each.clip, rng), "asl").json()["match"] for each in examples])
        < 0.15
    )
