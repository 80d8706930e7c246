"""A linguist's afternoon, on a site with no server-side tracker."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .conftest import PHONE, sign_in, violations


def press(page, name):
    page.locator("main").get_by_role("link", name=name, exact=True).or_(
        page.get_by_role("button", name=name, exact=True)
    ).first.click()


def upload(page, step, *files):
    press(page, step)
    page.set_input_files("[type=file]", files)
    press(page, "Upload")
    expect(page.get_by_role("button", name="Preview again").first).to_be_visible()


def violations_in_content(page):
    """The frame around it is Django's own."""
    return [each["id"] for each in Axe().run(page, "#content").response["violations"]]


def first_found(page, slug, video):
    page.goto(f"/d/{slug}/")
    page.set_input_files("#video-file", video)
    return page.locator("#results .card").first


def test_spreadsheet_and_videos_become_a_searchable_dictionary(visit, apple_video, shared_data, tmp_path):
    page = sign_in(visit())
    press(page, "New dictionary")
    page.fill("[name=name]", "club")
    press(page, "Save")
    (sheet := tmp_path / "words.csv").write_text("Gloss;Meaning\nAPPLE;apple\nOLD-CODEC;other\n")
    upload(page, "Import a lexicon", sheet)
    press(page, "Import")
    press(page, "Back to the workbench")
    (apple := tmp_path / "apple.mp4").write_bytes(apple_video.read_bytes())
    (old := tmp_path / "OLD-CODEC.mp4").write_bytes(
        (shared_data / "videos/awkward/mpeg4-part2-mirrored.mp4").read_bytes()
    )
    upload(page, "Import videos", apple, old)
    assert violations_in_content(page) == []
    press(page, "Import")
    expect(page.locator("#state")).to_have_text("Done")
    press(page, "Track videos in this browser")
    expect(page.locator("[data-step=saved]")).to_be_visible()
    card = first_found(page, "club", apple_video)
    expect(card).to_have_attribute("data-gloss", "APPLE")
    card.click()
    page.click("[data-control=slow]")
    expect(page.locator(".player video")).to_have_js_property("playbackRate", 0.3)
    assert violations(page) == []


def test_sign_is_recorded_in_the_admin(visit, apple_video):
    page = sign_in(visit(camera=apple_video))
    page.goto("/admin/dictionary/sign/?q=zero&dictionary=asl")
    press(page, "zero")
    press(page, "Add a video")
    page.fill("[name=source]", "Our club")
    page.click("#start-camera")
    press(page, "Keep it")
    expect(page.locator("[data-step=saved]")).to_be_visible()
    assert violations(page) == []
    page.goto("/d/asl/words/?q=zero")
    expect(page.locator(".card").first).to_contain_text("Our club")
    page.wait_for_function("() => document.querySelector('.card video').currentTime > 0.2")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_example_plays_on_the_entry_for_eat(visit, site, shared_data, options):
    site.manage("import_corpus", shared_data / "videos/asl-sentences/sentences.csv", "--dictionary", "asl")
    page = visit("/d/asl/words/?q=eat", **options)
    assert violations(page) == []
    page.click(".card a")
    expect(page.locator(".example .translation mark").first).to_have_text("eat")
    page.click("[data-more]")
    expect(page.locator(".example")).to_have_count(4)
    page.locator("[data-example=play]").last.click()
    page.wait_for_function("() => [...document.querySelectorAll('.example video')].at(-1).currentTime > 0.5")
    assert violations(page) == []
    page.get_by_role("link", name="Examples", exact=True).click()
    assert violations(page) == []


def test_example_plays_its_sentence_alone_and_lights_its_sign(visit, site, shared_data, tmp_path):
    (tmp_path / "ieatapple.srt").write_text("1\n00:00:01,000 --> 00:00:02,500\nI nibble it\n")
    (tmp_path / "ieatapple-signs.srt").write_text("1\n00:00:01,200 --> 00:00:02,000\nNIBBLE\n")
    site.manage(
        "import_corpus", tmp_path, "--videos", shared_data / "videos/asl-sentences", "--dictionary", "timed"
    )
    page = visit("/d/timed/words/?q=nibble")
    page.click(".card a")
    video = page.locator(".example video")
    page.click("[data-example=slow]")
    page.click("[data-example=play]")
    page.wait_for_function("() => document.querySelector('.signing .own.now')")
    assert 0.2 <= video.evaluate("video => video.currentTime") <= 1.5
    expect(video).to_have_js_property("paused", True)
    assert 1.4 <= video.evaluate("video => video.currentTime") < 1.6
    page.click("[data-example=loop]")
    page.click("[data-example=play]")
    for condition in ("> 1", "< 0.8"):
        page.wait_for_function(f"() => document.querySelector('.example video').currentTime {condition}")


def test_question_is_answered_and_the_import_undone_on_a_phone(visit, tmp_path):
    page = sign_in(visit(**PHONE))
    page.goto("/admin/workbench/asl/")
    (table := tmp_path / "t.csv").write_text("video,start,end,translation\na.mp4,1500,3200,A quokka.\n")
    upload(page, "Import a corpus", table)
    assert violations_in_content(page) == []
    page.get_by_label("Milliseconds").check()
    page.get_by_role("button", name="Import", exact=True).first.dblclick()
    expect(page.locator("#state")).to_have_text("Done")
    found = "/api/v1/dictionaries/asl/examples/?q=quokka"
    assert page.request.get(found).json()["results"][0]["end"] == 3.2
    page.get_by_text("Undo this import").click()
    press(page, "Undo it")
    expect(page.locator(".counts")).to_contain_text("1 recordings deleted")
    assert page.request.get(found).json()["count"] == 0


def test_second_editor_gets_both_changes_and_saves(visit):
    first = sign_in(visit())
    first.goto("/admin/dictionary/sign/?q=tiger&dictionary=asl")
    press(first, "tiger")
    second = first.context.new_page()
    second.goto(first.url)
    first.fill("[name=senses-0-words_en]", "tiger\nstriped cat")
    press(first, "Save and continue editing")
    second.fill("[name=notes]", "Two lines\nof notes")
    press(second, "Save and continue editing")
    expect(second.locator(".errorlist")).to_contain_text("striped cat")
    press(second, "Save and continue editing")
    expect(second.locator(".messagelist")).to_contain_text("was changed")
    expect(second.locator("[name=senses-0-words_en]")).to_have_value("tiger\nstriped cat")
    expect(second.locator("[name=notes]")).to_have_value("Two lines\nof notes")
