import pytest
from playwright.sync_api import expect

from .conftest import PHONE, violations


def open_entry(page):
    page.fill("#word", "eating")
    page.press("#word", "Enter")
    page.click("[data-gloss=eat] a")
    expect(page.locator("h1")).to_have_text("eat")


@pytest.mark.parametrize(
    "device", [{}, PHONE | {"viewport": {"width": 320, "height": 640}}], ids=["desktop", "phone"]
)
def test_pages_are_accessible_and_fit_the_screen(visit, device):
    page = visit(**device)
    open_entry(page)
    for path in [
        page.url,
        "/",
        "/about/",
        "/d/asl/browse/",
        "/d/asl/words/?q=eat",
        "/d/asl/words/?q=zzzz",
        "/missing/",
        "/d/asl/form/?area=head",
        "/d/asl/learn/",
        "/d/asl/topics/alphabet/",
        "/d/asl/live/",
        f"{page.url}try/",
    ]:
        page.goto(path)
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], path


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


def test_tracker_waits_for_a_click(visit):
    page = visit()
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert any("home.js" in name for name in loaded)
    assert not any("/tracker/" in name for name in loaded)
