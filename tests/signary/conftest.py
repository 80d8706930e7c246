import pytest

from benchmarks import services


@pytest.fixture(scope="session")
def postgres():
    if not services.INITDB:
        pytest.skip("needs PostgreSQL's programs: on Debian, install postgresql")
    with services.postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def bucket():
    if not services.WEED:
        pytest.skip("needs `weed` on PATH: install seaweedfs from conda-forge")
    with services.bucket_server() as settings:
        yield settings
