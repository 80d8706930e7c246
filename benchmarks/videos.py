"""Search a dictionary with real videos through the page, by file and by fake camera."""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.support.site import as_camera, launch, served_site

PATIENCE_MS = 120_000
ANSWER = "[data-gloss], [data-problem]:not([hidden])"


def gloss_of(video: Path) -> str:
    return video.parent.name if video.suffix == ".mp4" else video.stem


def rank_of(page: Page, gloss: str) -> int | None:
    page.wait_for_selector(ANSWER, timeout=PATIENCE_MS)
    found = page.locator("[data-gloss]").evaluate_all("cards => cards.map(card => card.dataset.gloss)")
    return found.index(gloss) + 1 if gloss in found else None


def by_file(page: Page, url: str, video: Path) -> int | None:
    page.goto("about:blank")
    page.goto(url)
    page.set_input_files("#video-file", video)
    return rank_of(page, gloss_of(video))


def by_camera(page: Page, url: str, video: Path, rates: list[float], waits: list[float]) -> int | None:
    """The first capture counts, whatever it caught."""
    page.goto(url)
    page.evaluate("""() => new MutationObserver(() => {
        if (capture.dataset.state === "sending") window.ended ??= performance.now();
        if (document.querySelector("[data-gloss]")) window.shown ??= performance.now();
    }).observe(document.body, {subtree: true, attributes: true, childList: true})""")

    def note_rate(body: str | None) -> None:
        times = [frame["t"] for frame in json.loads(body)["frames"]] if body else []
        if len(times) > 1:
            rates.append(1000 * (len(times) - 1) / (times[-1] - times[0]))

    page.on("request", lambda request: note_rate(request.post_data))
    page.click("#start-camera")
    rank = rank_of(page, gloss_of(video))
    if page.locator("[data-gloss]").count():
        waits.append(page.evaluate("shown - ended"))
    return rank


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="GLOSS/anything.mp4 or GLOSS.webm")
    parser.add_argument(
        "--url", help="the page of a dictionary that is being served; by default a new starter"
    )
    parser.add_argument("--by", choices=["file", "camera"], nargs="+", default=["file", "camera"])
    options = parser.parse_args()
    videos = sorted([*options.folder.glob("*/*.mp4"), *options.folder.glob("*.webm")])
    with served_site() as site, sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        for way in options.by:
            ranks: list[int | None] = []
            rates: list[float] = []
            waits: list[float] = []
            started = time.monotonic()
            for video in videos:
                with launch(
                    playwright, camera=as_camera(video, Path(scratch)) if way == "camera" else None
                ) as browser:
                    page = browser.new_page()
                    ranks.append(
                        by_file(page, options.url or site.url, video)
                        if way == "file"
                        else by_camera(page, options.url or site.url, video, rates, waits)
                    )
                print(way, video.relative_to(options.folder), ranks[-1] or "missed", flush=True)
            first, found = ranks.count(1), len(ranks) - ranks.count(None)
            print(
                f"By {way}: {first} first and {found} in the top ten, of {len(ranks)}; "
                f"{(time.monotonic() - started) / len(ranks):.0f} s each"
            )
            if rates:
                print(f"Median {statistics.median(rates):.1f} frames a second")
                print(
                    f"From the end of capture to the cards: "
                    f"median {statistics.median(waits):.0f} ms, at most {max(waits):.0f} ms"
                )


if __name__ == "__main__":
    main()
