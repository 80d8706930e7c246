import re

import pytest
from playwright.sync_api import expect

from .conftest import PHONE, violations


def test_picker_works_by_keyboard_without_scripts(visit):
    page = visit("/d/asl/form/", java_script_enabled=False)
    page.locator("[name=handshape]").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("handshape=index&"))
    expect(page.locator(".card")).to_have_count(24)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_choices_show_signs_at_once_in_an_address_to_share(visit, options):
    page = visit("/d/asl/form/", **options)
    page.get_by_role("radio", name="Little finger and thumb", exact=True).click()
    page.click("[data-slot=area] summary")
    assert violations(page) == []
    page.get_by_role("radio", name="Head").click()
    expect(page.locator("[data-gloss=phone], [data-gloss=telephone]").first).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?handshape=little-thumb&area=head$"))
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_two_clicks_narrow_a_search_without_signing_again(visit, apple_video):
    page = visit()
    page.set_input_files("#video-file", apple_video)
    glosses = page.locator("[data-gloss]")
    expect(glosses).to_have_count(10)
    before = glosses.all_inner_texts()
    page.click("[data-slot=handshape] summary")
    with page.expect_response(re.compile("results/.handshape=little-thumb")):
        page.get_by_role("radio", name="Little finger and thumb", exact=True).click()
    expect(glosses).not_to_have_text(before, use_inner_text=True)
    assert violations(page) == []
