import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recognition.index import Index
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
