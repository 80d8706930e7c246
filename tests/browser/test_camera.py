import json
import subprocess

import pytest
from playwright.sync_api import expect

from .conftest import PHONE, violations


def problem(page, code):
    return page.locator(f"[data-problem={code}]")


def test_signing_finds_the_sign_again_and_back_keeps_the_results(visit, apple_video):
    page = visit(camera=apple_video)
    sent = []
    page.on("request", lambda request: request.post_data and sent.append(json.loads(request.post_data)))
    page.click("#start-camera")
    apple = page.locator("[data-gloss=apple]")
    expect(apple).to_be_visible()
    expect(page.locator("[data-gloss]")).to_have_count(10)
    expect(page.locator(".attempt svg[data-times]")).to_be_visible()
    assert set(sent[0]) == {"width", "height", "frames"}

    page.click("[data-sign-again]")
    expect(apple).to_be_visible()
    assert len(sent) > 1

    apple.locator("a").click()
    expect(page.locator("h1")).to_have_text("apple")
    page.go_back()
    expect(page.locator("[data-gloss]")).to_have_count(10)
    assert violations(page) == []


def test_countdown_on_a_phone_scrolls_to_the_results(visit, apple_video):
    page = visit(camera=apple_video, **PHONE)
    expect(page.get_by_text("MB download")).to_be_visible()
    assert "prop-phone" in page.locator(".invitation img").evaluate("image => image.currentSrc")
    page.click("#start-camera")
    page.click("#countdown")
    expect(page.locator(".countdown")).to_be_visible()
    expect(page.locator("[data-state=recording] .time-left")).to_be_visible()
    expect(page.locator("[data-gloss]").first).to_be_in_viewport()


def test_video_file_is_tracked_on_the_device_and_survives_a_server_error(visit, apple_video):
    page = visit()
    page.route("**/results/*", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    page.set_input_files("#video-file", apple_video)
    expect(problem(page, "server")).to_be_visible()
    page.set_input_files("#video-file", apple_video)
    expect(page.locator("[data-gloss=apple]")).to_be_visible()
    expect(problem(page, "server")).to_be_hidden()


def test_video_without_hands_says_so(visit, apple_video, tmp_path):
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", apple_video, "-t", "0.2", tmp_path / "rest.mp4"], check=True
    )
    page = visit()
    page.set_input_files("#video-file", tmp_path / "rest.mp4")
    expect(problem(page, "no_hands")).to_be_visible()


def test_file_that_is_no_video_says_so(visit):
    page = visit()
    page.set_input_files("#video-file", {"name": "page.mp4", "mimeType": "video/mp4", "buffer": b"<html>"})
    expect(problem(page, "bad_video")).to_be_visible()


FAKE_DEVICE, ALLOW = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("denied", {"flags": [FAKE_DEVICE, f"{ALLOW}=deny"]}),
        ("no_camera", {"flags": [f"{FAKE_DEVICE}=device-count=0", ALLOW]}),
        (
            "insecure",
            {"flags": ["--host-resolver-rules=MAP classroom.test 127.0.0.1"], "host": "classroom.test"},
        ),
        ("no_webgl", {"flags": [FAKE_DEVICE, ALLOW, "--disable-gpu", "--disable-software-rasterizer"]}),
    ],
)
def test_camera_that_cannot_start_says_what_to_do(visit, code, options):
    page = visit(**options)
    page.click("#start-camera")
    expect(problem(page, code)).to_be_visible()
    expect(page.locator("#start-camera")).to_be_focused()


def test_failed_download_of_the_tracker_says_what_to_do(visit):
    page = visit(flags=[FAKE_DEVICE, ALLOW])
    page.context.route("**/*.tflite", lambda route: route.abort())
    page.click("#start-camera")
    expect(problem(page, "tracker")).to_be_visible()
