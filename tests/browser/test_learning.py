"""Each flow with a real video as the camera."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.clips import as_json, made_clip

from .conftest import PHONE, sign_in, violations


def open_apple(page):
    page.goto("/d/asl/words/?q=apple")
    page.click("[data-gloss=apple] a")


@pytest.fixture(scope="module")
def open_to_contributions(site):
    site.manage("shell", "-v0", "-c", "Dictionary.objects.update(accepts_contributions=True)")


def test_ghost_hands_lead_to_a_passing_attempt(visit, apple_video):
    page = visit(camera=apple_video)
    open_apple(page)
    page.get_by_role("link", name="Try it").click()
    page.select_option("[name=speed]", label="Slow")
    page.click("#start-camera")
    expect(page.locator(".stage canvas").first).not_to_have_class("ghost")
    page.wait_for_function("""() => {
        const ghost = document.querySelector('.ghost');
        const { width, height } = ghost;
        return width && ghost.getContext('2d').getImageData(0, 0, width, height).data.some(Boolean);
    }""")
    expect(page.locator("[data-passed=true]")).to_be_visible()
    page.click("#stop-camera")
    expect(page.locator(".pair svg")).to_have_count(2)
    assert violations(page) == []


def test_list_is_quizzed_both_ways_and_printed(visit, apple_video):
    page = visit(camera=apple_video, **PHONE)
    open_apple(page)
    page.get_by_role("link", name="Add to a list").click()
    page.get_by_role("button", name="Add").click()
    assert violations(page) == []
    page.get_by_role("link", name="My signs").click()
    address = page.url
    assert violations(page) == []
    page.get_by_role("link", name="See a sign").click()
    assert violations(page) == []
    page.get_by_role("button", name="apple", exact=True).click()
    expect(page.locator("h1")).to_have_text("Well done!")
    assert violations(page) == []
    page.goto(address)
    page.get_by_role("link", name="See a word").click()
    page.click("#start-camera")
    expect(page.locator("[data-passed]")).to_be_visible()
    assert violations(page) == []
    page.click("[data-next]")
    expect(page.locator("h1")).to_have_text("All done for now")
    page.goto(address)
    page.get_by_role("link", name="Print").click()
    assert page.locator(".sheet img").evaluate("image => image.decode().then(() => image.naturalWidth)")


def test_recorded_sign_is_redone_sent_accepted_and_taken_back(visit, apple_video, open_to_contributions):
    page = visit(camera=apple_video)
    page.goto("/d/asl/words/?q=zero")
    page.locator("[data-gloss=zero] a").click()
    entry = page.url
    page.locator("main").get_by_role("link", name="Give a sign").click()
    page.click("#start-camera")
    page.get_by_role("button", name="Record again").first.click()
    expect(page.locator("#takes strong").first).to_have_text("zero")
    page.get_by_label("Send my video too").check()
    assert violations(page) == []
    page.get_by_label("People can recognise me").check()
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.locator(".thanks")).to_be_visible()
    link = page.locator(".thanks input").input_value()
    sign_in(page).goto("/admin/workbench/asl/contributions/")
    page.get_by_role("button", name="Accept").first.click()
    page.goto(entry)
    expect(page.get_by_text("A contributor").first).to_be_visible()
    page.goto(link)
    assert violations(page) == []
    page.get_by_role("button", name="Take them back").click()
    page.goto(entry)
    expect(page.get_by_text("A contributor")).to_have_count(0)


def test_query_is_given_only_with_consent(visit, apple_video, open_to_contributions):
    page = visit(camera=apple_video)
    page.click("#start-camera")
    with page.expect_request(re.compile("/chosen/")):
        page.get_by_role("button", name="This is my sign").first.click()
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".thanks")).to_be_hidden()
    assert violations(page) == []
    page.get_by_label("I agree").check()
    held = []
    page.route("**/gifts/", lambda route: held.append(route))
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("button", name="Close")).to_be_disabled()
    for _twice in range(2):
        page.keyboard.press("Escape")
    held[0].continue_()
    expect(page.locator(".thanks input")).to_be_visible()
    expect(page.locator(".thanks input")).to_have_value(re.compile("/gifts/"))


@pytest.fixture
def live_page(visit, apple_video, tmp_path):
    """The video and the page's clock both run slow, so that a busy machine still tracks enough frames."""
    slow, times = tmp_path / "slow.mp4", 6
    filters = f"setpts={times}*PTS,fps=5"
    subprocess.run(["ffmpeg", "-v", "error", "-i", apple_video, "-vf", filters, slow], check=True)
    page = visit("/d/asl/live/", camera=slow, **PHONE)
    page.evaluate("times => { performance.now = () => new Event('now').timeStamp / times; }", times)
    page.select_option("[name=vocabulary]", label="Food and drink")
    return page


def test_words_appear_are_swapped_and_become_a_result(live_page):
    page = live_page
    page.click("#start-camera")
    words = page.locator("#words summary")
    expect(words.first).to_be_visible()
    expect(words.nth(1)).to_be_visible()
    page.click("#stop-camera")
    assert "apple" in words.all_inner_texts()
    words.first.click()
    others = page.locator("#words [open] .chips").first.get_by_role("button")
    expect(others).to_have_count(9)
    assert violations(page) == []
    swapped = others.last.inner_text()
    others.last.click()
    words.nth(1).click()
    page.locator("[open] [data-remove]").click()
    page.get_by_role("button", name="Question").click()
    expect(page.locator("#sentence")).to_have_text(" ".join([swapped, *words.all_inner_texts()[1:]]) + "?")
    expect(page.get_by_text("These are the words in order")).to_be_visible()
    page.click("#enlarge")
    expect(page.locator("#large-text")).to_contain_text(swapped)
    assert violations(page) == []


def test_paced_sign_fills_the_bar_and_gives_its_word(live_page):
    page = live_page
    page.select_option("[name=pace]", label="A fast bar")
    with page.expect_request(re.compile("mode=paced")):
        page.click("#start-camera")
    expect(page.locator("#words summary", has_text="apple").first).to_be_visible()
    expect(page.locator("#words")).to_be_in_viewport()
    page.route("**/sentence/*", lambda route: route.abort())
    page.get_by_role("button", name="Question").click()
    expect(page.locator("#sentence")).to_have_text(re.compile(r"apple.*\?$"))
    expect(page.locator("#start-camera")).to_be_visible()


def test_video_file_gives_its_word(visit, apple_video):
    page = visit("/d/asl/live/")
    page.select_option("[name=vocabulary]", label="Food and drink")
    page.set_input_files("#video-file", apple_video)
    expect(page.locator("#words summary")).to_have_text(["apple"])


@pytest.mark.parametrize(("bar", "words"), [(1300, 1), (3000, 0)], ids=["filled", "cancelled"])
def test_paced_word_needs_the_hands_up_until_the_bar_is_full(visit, bar, words):
    clip = made_clip()
    clip.seconds[:] *= 1.6
    script = """async ([frames, bar]) => {
        const watcher = new (await import('/static/js/capture/live-watchers.js')).PacedWatcher(bar);
        return [frames.filter((frame) => watcher.add(frame, 4 / 3)).length, watcher.recording];
    }"""
    assert visit("/d/asl/live/").evaluate(script, [as_json(clip)["frames"], bar]) == [words, None]
