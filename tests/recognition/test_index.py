import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recognition.index import SHORTLIST, Index, sign_scores
from recognition.motion import unit
from recognition.storage import vectors_from_bytes, vectors_to_bytes


@given(st.integers(0, 1000), st.integers(1, 60))
def test_ranking_agrees_with_a_plain_calculation(seed, count):
    rng = np.random.default_rng(seed)
    query, *vectors = unit(rng.normal(size=(count + 1, 16)).astype(np.float32))
    vectors, signs = np.array(vectors), rng.integers(100, 120, count)
    ranking = Index(vectors, signs, np.arange(count)).rank(query)
    assert sorted(ranking.signs) == sorted(set(signs))
    assert (np.diff(ranking.scores) <= 0).all()
    for place, sign in enumerate(ranking.signs):
        own = vectors[signs == sign]
        assert np.isclose(
            ranking.scores[place], (unit(own.sum(0)) @ query + (own @ query).max()) / 2, atol=1e-5
        )
        assert ranking.references(place)[0] == np.flatnonzero(signs == sign)[(own @ query).argmax()]


def test_rare_variant_is_found_among_many_signs():
    vectors = unit(np.random.default_rng(0).normal(size=(3000, 256)).astype(np.float32))
    ranking = Index(vectors, np.arange(3000) // 6, np.arange(3000)).rank(vectors[601])
    assert (ranking.signs[0], ranking.references(0)[0]) == (100, 601)


def test_stored_vectors_keep_their_direction():
    vectors = unit(np.random.default_rng(0).normal(size=(50, 256)).astype(np.float32))
    assert (vectors_from_bytes(vectors_to_bytes(vectors), 256) * vectors).sum(1).min() > 0.9995


def many_signs(seed):
    """A query, and 300 signs of up to five references each: several times the shortlist."""
    rng = np.random.default_rng(seed)
    signs = rng.permutation(np.repeat(np.arange(1000, 1300), rng.integers(1, 6, 300)))
    vectors = unit(rng.normal(size=(len(signs) + 1, 16)).astype(np.float32))
    return vectors[0], vectors[1:], signs


@given(st.integers(0, 1000))
def test_shortlist_is_the_nearest_centres_in_the_order_of_their_scores(seed):
    query, vectors, signs = many_signs(seed)
    to_centre = {sign: unit(vectors[signs == sign].sum(0)) @ query for sign in set(signs)}
    shortlist = sorted(to_centre, key=to_centre.get, reverse=True)[:SHORTLIST]
    scores = {sign: (to_centre[sign] + (vectors[signs == sign] @ query).max()) / 2 for sign in shortlist}

    ranking = Index(vectors, signs, np.arange(len(signs))).rank(query)

    assert len(ranking.signs) == 64
    assert set(ranking.signs) == set(shortlist)
    np.testing.assert_allclose(ranking.scores, [scores[sign] for sign in ranking.signs], atol=1e-5)
    assert (np.diff(ranking.scores) <= 0).all()
    for place, sign in enumerate(ranking.signs):
        assert set(ranking.references(place)) == set(np.flatnonzero(signs == sign))


def test_bonus_brings_a_sign_into_the_shortlist_and_leaves_its_score():
    query, vectors, signs = many_signs(0)
    index = Index(vectors, signs, np.arange(len(signs)))
    farthest = index.signs[(index.centres @ query).argmin()]
    assert farthest not in index.rank(query).signs

    ranking = index.rank(query, bonus=np.where(index.signs == farthest, 3, 0).astype(np.float32))

    assert ranking.signs[0] == farthest
    assert np.isclose(ranking.scores[0], sign_scores(query[None], vectors[signs == farthest])[0], atol=1e-5)
