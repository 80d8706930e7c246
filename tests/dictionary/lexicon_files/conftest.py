import pytest

from tests.support.driving import command, written


@pytest.fixture
def load(tmp_path):
    def load(content, *options, name="lexicon.csv", slug="new", **expected):
        return command("import_lexicon", written(tmp_path / name, content), *options, slug=slug, **expected)

    return load
