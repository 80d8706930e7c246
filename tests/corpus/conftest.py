import pytest


@pytest.fixture
def examples(client, demo):
    def examples(gloss):
        return client.get(
            f"/api/v1/dictionaries/demo/signs/{demo.signs.get(gloss=gloss).pk}/examples/"
        ).json()["results"]

    return examples
