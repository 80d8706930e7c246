"""Commands that run at the same moment, in real processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clips import made_clip, write_folder
from tests.support.corpus import elan
from tests.support.driving import written
from tests.support.services import Machine

pytestmark = pytest.mark.services


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_imports_that_add_the_same_glosses_all_finish(request, tmp_path, database):
    url = request.getfixturevalue("postgres").new_database("at_once") if database == "PostgreSQL" else ""
    machine = Machine(tmp_path / "data", DATABASE_URL=url)
    glosses = ["CAT", "EAT", *(f"G{number}" for number in range(40))]
    folder = write_folder(tmp_path / "clips", {f"{gloss}.json": made_clip(gloss) for gloss in glosses})
    imports = [
        ("import_signs", folder),
        ("import_signs", folder),
        ("import_lexicon", written(tmp_path / "a.csv", "\n".join(["gloss", *glosses]))),
        ("import_corpus", elan(tmp_path / "a.eaf")),
        ("import_corpus", tmp_path / "a.eaf"),
    ]
    with ThreadPoolExecutor(len(imports)) as pool:
        results = list(
            pool.map(lambda each: machine.manage(*each, "--dictionary", "new", check=False), imports)
        )
    assert [result.stderr for result in results if result.returncode] == []
    counts = "print(*(model.objects.count() for model in (Sign, Reference, Recording)))"
    assert machine.manage("shell", "-v0", "-c", counts).stdout.split() == ["45", "42", "1"]
