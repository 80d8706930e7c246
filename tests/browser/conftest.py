import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.site import CHROMIUM, as_camera, launch, served_site

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PASSWORD = "only for tests"
PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: Django refuses queries while Playwright's event loop exists.
@pytest.fixture(scope="package")
def playwright():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def site(playwright):
    with served_site(SIGNARY_HOSTS="classroom.test") as site:
        site.create_owner("owner", PASSWORD)
        yield site


@pytest.fixture
def apple_video(shared_data):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg on the PATH")
    return shared_data / "videos" / "asl-queries" / "apple" / "03001.mp4"


@pytest.fixture
def visit(playwright, site, tmp_path):
    """Opens a page. Afterwards: no script failed, and no request went to another origin."""
    origins, faults = set(), []

    def visit(path="/", *, flags=(), camera=None, host="127.0.0.1", **options):
        browser = stack.enter_context(
            launch(playwright, *flags, camera=camera and as_camera(camera, tmp_path))
        )
        context = browser.new_context(base_url=site.url.replace("127.0.0.1", host), **options)
        context.on("request", lambda request: origins.add(urlsplit(request.url.removeprefix("blob:")).netloc))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        )
        page.goto(path)
        return page

    with ExitStack() as stack:
        yield visit
    assert len(origins - {""}) == 1
    assert faults == []


def sign_in(page):
    page.goto("/admin/")
    page.fill("[name=username]", "owner")
    page.fill("[name=password]", PASSWORD)
    page.click("[type=submit]")
    return page


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]
