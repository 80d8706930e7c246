"""A throwaway fine-tuning: include50's train rows become a dictionary, and its test rows search it."""

import argparse
import json
import tempfile
import time
from pathlib import Path
from urllib.request import Request, urlopen

from recognition.clip import write_clip
from recognition.packs import Example, read_pack

from .site import Site, served_site


def searched(site: Site, queries: list[Example]) -> str:
    first = found = 0
    for query in queries:
        request = Request(
            f"{site.url}/api/v1/dictionaries/isl/search/",
            write_clip(query.clip),
            {"Content-Type": "application/json"},
        )
        with urlopen(request) as response:
            glosses = [result["gloss"] for result in json.load(response)["results"]]
        first += glosses[0] == query.gloss
        found += query.gloss in glosses
    return f"{first} first and {found} in the top ten, of {len(queries)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", type=Path)
    examples = read_pack(parser.parse_args().packs / "include50")
    queries = [each for each in examples if each.split == "test"]
    with served_site(SIGNARY_SEARCH_RATE="1000/s") as site, tempfile.TemporaryDirectory() as folder:
        for number, example in enumerate(each for each in examples if each.split == "train"):
            (Path(folder) / example.gloss).mkdir(exist_ok=True)
            (Path(folder) / example.gloss / f"{number}.json").write_bytes(write_clip(example.clip))
        for command in (("import_signs", folder), ("train",)):
            started = time.monotonic()
            print(site.manage(*command, "--dictionary", "isl"), f"({time.monotonic() - started:.0f} s)")
            print(f"After {command[0]}:", searched(site, queries), flush=True)


if __name__ == "__main__":
    main()
