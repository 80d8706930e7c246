import random

import numpy as np
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dictionary.models import Dictionary, Translation
from dictionary.search.by_form import form_index_of
from dictionary.search.by_sign import recogniser_of
from dictionary.search.by_word import search_words, word_index_of
from dictionary.search.headwords import headwords_of
from tests.support.large_dictionary import large_dictionary, pages_of

CACHES = (headwords_of, word_index_of, recogniser_of, form_index_of)


def query_counts(client, dictionary):
    counts = []
    for page in pages_of(dictionary):
        assert client.get(page).status_code == 200, page
        with CaptureQueriesContext(connection) as queries:
            client.get(page)
        counts.append(len(queries))
    return counts


def test_no_page_asks_more_of_a_larger_dictionary(admin_client):
    few = query_counts(admin_client, large_dictionary("few", 30))
    many = query_counts(admin_client, dictionary := large_dictionary("many", 300))
    pages = zip(pages_of(dictionary), few, many, strict=True)
    assert [(page, before, after) for page, before, after in pages if after > before] == []


def what_a_worker_knows(dictionary):
    index, forms = recogniser_of(dictionary).index, form_index_of(dictionary)
    ranking = index.rank(np.ones(index.centres.shape[1], np.float32))
    return (
        headwords_of(dictionary),
        [search_words(dictionary, word) for word in ("about", "abotu", "new", "ac")],
        dict(zip(ranking.signs.tolist(), ranking.scores.astype(float).round(3).tolist(), strict=True)),
        forms.signs.tolist(),
        forms.codes.tolist(),
        forms.log_chances({"area": "head", "hands": "1"}).round(4).tolist(),
    )


def test_updated_caches_equal_new_ones(db, monkeypatch):
    dictionary, rng = large_dictionary("demo", 30), random.Random(0)
    what_a_worker_knows(dictionary)
    for turn in range(25):
        sign = rng.choice(list(dictionary.signs.order_by("pk")))
        if turn % 4 == 0:
            sign.published = not sign.published
        elif turn % 4 == 1:
            Translation.objects.create(sense=sign.senses.first(), language="en", text=f"new {turn}")
        elif turn % 4 == 2:
            sign.references.first().delete()
        else:
            sign.form = {"area": "head"}
        sign.save()
        dictionary = Dictionary.objects.get()
        with monkeypatch.context() as patch:
            for cache in CACHES:
                patch.setattr(cache, "build", None)
            updated = what_a_worker_knows(dictionary)
        with monkeypatch.context() as patch:
            for cache in CACHES:
                patch.setattr(cache, "by_dictionary", {})
            assert updated == what_a_worker_knows(dictionary)
