"""How long the large imports take, and in how much memory.

python -m benchmarks.imports DATA [--clips 120000]
"""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from recognition.formats.packs import read_pack
from tests.support.lsfb_fixture import middle_of, write_dataset
from tests.support.site import MANAGE

GLOSSES = 4650


def measure(name: str, data: Path, *arguments: str | Path) -> None:
    start, peak = time.monotonic(), 0
    with subprocess.Popen(
        [*MANAGE, *arguments], env=os.environ | {"SIGNARY_DATA": str(data)}, stdout=subprocess.PIPE, text=True
    ) as command:
        process = psutil.Process(command.pid)
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
            time.sleep(0.1)
        summary = command.communicate()[0].splitlines()[-1]
    print(f"| {name} | {time.monotonic() - start:.1f} s | {peak / 1e6:.0f} MB | {summary} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--clips", type=int, default=120_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        site, dataset = Path(scratch, "site"), Path(scratch, "lsfb")
        subprocess.run([*MANAGE, "migrate", "-v0"], env=os.environ | {"SIGNARY_DATA": str(site)}, check=True)
        for name in ("ECV of 7,464 entries", "The same again"):
            measure(name, site, "import_lexicon", options.data / "files/ngt.ecv", "--dictionary", "ngt")
        measure(
            "DGS Korpus file",
            site,
            "import_corpus",
            options.data / "files/dgs-korpus.eaf",
            "--dictionary",
            "dgs",
        )

        examples = read_pack(options.data / "landmarks/wlasl-reference")
        clips = [middle_of(each.clip) for each in examples if not np.isnan(each.clip.points[:, 23:]).all()]
        # Zipf's law: a few signs are made thousands of times, as in a corpus.
        shares = 1 / np.arange(3, GLOSSES + 3)
        drawn = np.random.default_rng(0).choice(GLOSSES, options.clips, p=shares / shares.sum())
        write_dataset(dataset, ((f"SIGN.{each}", f"mot{each}", clips[each % len(clips)]) for each in drawn))
        measure(f"{options.clips:,} LSFB-shaped clips", site, "import_lsfb", dataset, "--dictionary", "lsfb")
        measure("Undoing those", site, "undo_import", "--dictionary", "lsfb")


if __name__ == "__main__":
    main()
