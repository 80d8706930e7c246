"""Mixed searches and edits on SQLite, for a long time: is any answer an error, and does memory grow?

python -m benchmarks.soak PACK [--minutes 10] [--pause 0.2]
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import httpx
import psutil

from recognition.clip import write_clip
from recognition.formats.packs import read_pack
from tests.support.services import Editor, Machine, Server, search

VISITORS, EDITORS = 4, 2
Step = Callable[[], httpx.Response]


def visiting(server: Server, clips: list[bytes], words: list[str]) -> list[Step]:
    client = server.visitor()
    return [
        *[lambda: search(client, random.choice(clips))] * 3,
        lambda: client.get("/d/asl/words/", params={"q": random.choice(words)}),
        lambda: client.get(f"/d/asl/signs/{random.randint(1, 500)}/"),
    ]


def editing(server: Server, name: str) -> list[Step]:
    editor, numbers = Editor(server.visitor()), count()
    return [
        lambda: editor.add_sign(f"{name}-{next(numbers)}"),
        lambda: editor.act(random.choice(["publish", "unpublish"]), random.randint(1, 500)),
    ]


def repeat(steps: list[Step], pause: float, end: float) -> Counter[int]:
    statuses: Counter[int] = Counter()
    while time.monotonic() < end:
        try:
            statuses[random.choice(steps)().status_code] += 1
        except httpx.TransportError:
            statuses[0] += 1
        time.sleep(random.uniform(0, 2 * pause))
    return statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path, help="a landmark pack, whose clips are searched with")
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--pause", type=float, default=0.2, help="seconds between one visitor's requests")
    options = parser.parse_args()
    examples = random.Random(0).sample(read_pack(options.pack), 200)
    clips, words = [write_clip(each.clip) for each in examples], [each.gloss for each in examples]
    with (
        tempfile.TemporaryDirectory() as data,
        (machine := Machine(Path(data), SIGNARY_SEARCH_RATE="1000000/min")).serve(workers=2) as server,
        ThreadPoolExecutor(VISITORS + EDITORS) as pool,
    ):
        clients = [(visiting(server, clips, words), options.pause) for _visitor in range(VISITORS)]
        machine.create_owner()
        clients += [(editing(server, f"NEW{each}"), 10 * options.pause) for each in range(EDITORS)]
        end = time.monotonic() + 60 * options.minutes
        runs = [pool.submit(repeat, steps, pause, end) for steps, pause in clients]
        workers = sorted(
            psutil.Process(server.process.pid).children(), key=lambda each: "work" in each.cmdline()
        )
        print("Minute, and resident MB of each web worker and of the job worker")
        for minute in range(1, options.minutes + 1):
            time.sleep(60)
            print(minute, *(each.memory_info().rss >> 20 for each in workers), flush=True)
        visits, edits = (
            sum((run.result() for run in group), Counter[int]())
            for group in (runs[:VISITORS], runs[VISITORS:])
        )
        failed = sum(times for status, times in (visits + edits).items() if not 0 < status < 500)
        print(f"Visitors' statuses: {dict(visits)}. Editors': {dict(edits)}. 5xx or no answer: {failed}")
        if failed:
            raise SystemExit(server.log.read_text())


if __name__ == "__main__":
    main()
