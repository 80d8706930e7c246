"""A dictionary of 20,000 signs, 100,000 references and 200,000 occurrences, beside the starter.

python -m benchmarks.scale PACKS [--database URL_OF_AN_EMPTY_POSTGRESQL_DATABASE]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

import django
import numpy as np
import psutil
from django.core.management import call_command

from recognition.formats.packs import read_pack
from recognition.index import CENTRE_SHARE
from recognition.trimming import traced
from tests.support.site import served_site

from .speed import SEARCH, Timing, browser_bodies, side_by_side

if TYPE_CHECKING:
    from dictionary.models import Dictionary

SIGNS, REQUESTS = 20_000, 20


def beside_an_exact_scan(dictionary: "Dictionary", packs: Path) -> str:
    from dictionary.search.by_sign import recogniser_of

    recogniser, signs = recogniser_of(dictionary), dict(dictionary.signs.values_list("gloss", "pk"))
    index, tests = recogniser.index, [each for each in read_pack(packs / "wlasl") if each.split == "test"]
    vectors, found = index.unit_vectors(slice(None)), []
    for example in tests[::2]:
        if (trace := traced(example.clip)) is not None:
            query = recogniser.encoder.embed(trace[None]).vectors[0]
            nearest = np.maximum.reduceat(vectors @ query, index.starts)
            scores = CENTRE_SHARE * (index.centres @ query) + (1 - CENTRE_SHARE) * nearest
            ways = index.rank(query).signs[:10], index.signs[np.argpartition(-scores, 10)[:10]]
            found.append([signs.get(example.gloss) in best for best in ways])
    ours, exact = np.mean(found, 0)
    return f"Top-10 of {len(found)} clips: {ours:.1%}, and {exact:.1%} by an exact scan"


def worker_memory() -> str:
    workers = [
        each.memory_full_info()
        for each in psutil.Process().children(recursive=True)
        if "serve" in each.cmdline() and each.ppid() != os.getpid()
    ]
    return "Workers: " + ", ".join(
        f"{each.rss / 1e6:.0f} MB ({each.uss / 1e6:.0f} its own)" for each in workers
    )


def measure(packs: Path, environment: dict[str, str]) -> None:
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client

    from dictionary.models import Dictionary
    from dictionary.starter.installer import install_starter
    from tests.support.large_dictionary import large_dictionary, pages_of

    bodies, rate = browser_bodies(packs), {"SIGNARY_SEARCH_RATE": "100000/s"}
    call_command("migrate", verbosity=0)
    install_starter()
    if (dictionary := Dictionary.objects.filter(slug="large").first()) is None:
        with served_site(**environment, **rate) as site:
            Timing(int(site.url.rpartition(":")[2]), SEARCH, 8).send(bodies)
            print(f"With the starter alone. {worker_memory()}", flush=True)
        dictionary = large_dictionary("large", SIGNS)
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # as it does by itself, a minute after an import
    User.objects.all().delete()  # `served_site` waits for the line that asks for an account
    started = time.monotonic()
    with served_site(**environment, **rate) as site:
        print(f"Ready after {time.monotonic() - started:.1f} s")
        (owner := Client()).force_login(User.objects.create_superuser("owner"))
        cookie = {"Cookie": f"sessionid={owner.cookies['sessionid'].value}"}
        port, search = int(site.url.rpartition(":")[2]), SEARCH.replace("asl", "large")
        print(side_by_side([Timing(port, search), Timing(port, SEARCH)], bodies), flush=True)
        for page in pages_of(dictionary):
            Timing(port, page, 2, cookie).send([None] * 4)
            print(Timing(port, page, 1, cookie).send([None] * REQUESTS), flush=True)
        after_edits = Timing(port, search)
        for sign, body in zip(dictionary.signs.all()[:REQUESTS], bodies, strict=False):
            sign.save()
            after_edits.send([body])
        print(f"After an edit: {after_edits}", worker_memory(), sep="\n")
    print(beside_an_exact_scan(dictionary, packs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--database", default="")
    parser.add_argument("--keep", help="a folder in which to keep the site for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        environment = {"SIGNARY_DATA": options.keep or data, "DATABASE_URL": options.database}
        os.environ.update(environment, DJANGO_SETTINGS_MODULE="signary.settings")
        django.setup()
        measure(options.packs, environment)


if __name__ == "__main__":
    main()
