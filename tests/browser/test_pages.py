import re

import pytest
from playwright.sync_api import expect

from .conftest import PHONE, violations

MEDIA = re.compile("/(figures|references|recordings)/")


def open_entry(page):
    page.fill("#word", "eating")
    page.press("#word", "Enter")
    page.click("[data-gloss=eat] a")
    expect(page.locator("h1")).to_have_text("eat")


def public_pages(page):
    """Those that only a flow reaches, such as lists and answers, are checked in that flow."""
    open_entry(page)
    return [
        page.url,
        f"{page.url}try/",
        f"{page.url}keep/",
        "/",
        "/about/",
        "/missing/",
        "/d/asl/browse/",
        "/d/asl/words/?q=eat",
        "/d/asl/words/?q=zzzz",
        "/d/asl/examples/",
        "/d/asl/form/",
        "/d/asl/form/?area=head",
        "/d/asl/learn/",
        "/d/asl/topics/alphabet/",
        "/d/asl/sheet/?topic=alphabet",
        "/d/asl/quiz/read/",
        "/d/asl/quiz/sign/",
        "/d/asl/live/",
    ]


# The narrowest screen, with the longest words.
SMALL = PHONE | {"viewport": {"width": 320, "height": 640}, "locale": "fr"}


@pytest.mark.parametrize("device", [{}, SMALL], ids=["desktop", "phone"])
def test_pages_are_accessible_and_fit_the_screen(visit, device):
    page = visit(**device, reduced_motion="reduce")
    for path in public_pages(page):
        page.goto(path)
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], path


def test_pages_are_light_and_the_tracker_waits_for_a_click(visit):
    page = visit(reduced_motion="reduce")
    paths, loaded, weights = public_pages(page), [], {}
    page.wait_for_load_state("networkidle")
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    page.on("requestfinished", lambda request: MEDIA.search(request.url) or loaded.append(request))
    for path in paths:
        loaded.clear()
        page.goto(path, wait_until="networkidle")
        assert [each.url for each in loaded if "/tracker/" in each.url or "worker" in each.url] == [], path
        weights[path] = sum(each.sizes()["responseBodySize"] for each in loaded)
    assert min(weights.values()) > 10_000, "the styles and scripts were not counted"
    assert max(weights.values()) < 150_000, weights


def test_word_search_and_a_moving_entry_need_no_javascript(visit):
    page = visit(java_script_enabled=False)
    open_entry(page)
    figure = page.locator(".player .picture")
    assert len({figure.screenshot() for _moment in range(8)}) > 1
    expect(page.get_by_role("button", name="Slow")).to_be_hidden()


def test_suggestions_work_by_keyboard(visit):
    page = visit()
    page.type("#word", "scho")
    expect(page.get_by_role("option").first).to_have_text("school")
    page.keyboard.press("ArrowDown")
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("school")


def test_entry_steps_mirrors_and_slows(visit):
    page = visit(reduced_motion="reduce")
    open_entry(page)
    figure = page.locator(".player .picture")

    def pose():
        page.evaluate("new Promise(requestAnimationFrame)")
        return figure.locator("defs path").evaluate_all("paths => paths.map(path => path.getTotalLength())")

    middle = pose()
    page.get_by_label("Next frame").click()
    assert pose() != middle
    page.get_by_label("Previous frame").click()
    assert pose() == middle
    page.get_by_role("button", name="Mirror").click()
    expect(figure.locator("svg")).to_have_css("transform", "matrix(-1, 0, 0, 1, 0, 0)")

    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.locator("[data-control=frame]").fill("0")
    page.get_by_role("button", name="Slow").click()
    page.locator("[data-control=pause]").click()
    start = figure.locator("svg").evaluate("figure => figure.getCurrentTime()")
    page.clock.run_for(1000)
    assert figure.locator("svg").evaluate("figure => figure.getCurrentTime()") - start == pytest.approx(
        0.3, abs=0.05
    )


def test_loops_can_be_paused(visit):
    page = visit("/d/asl/words/?q=eat")
    picture = page.locator("[data-gloss=eat] img")
    assert len({picture.screenshot() for _moment in range(8)}) > 1
    with page.expect_response("**/*.svg?still"):
        page.get_by_role("button", name="Pause").click()
    picture.evaluate("image => image.decode()")
    assert len({picture.screenshot() for _moment in range(4)}) == 1
