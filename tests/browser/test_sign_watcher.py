"""When capture starts and ends, for a hand at a given height (in shoulder widths) at each moment."""

import math

import pytest

CAPTURES = """async (frames) => {
    const { SignWatcher } = await import("/static/js/capture/sign-watcher.js");
    const watcher = new SignWatcher();
    const signs = frames.map((frame) => watcher.add(frame, 1)).filter(Boolean);
    return signs.map((sign) => [sign[0].t, sign.at(-1).t]);
}"""


def signing(second):
    return 0.15 * math.sin(second * 9)


STORIES = {
    "rises and drops": (lambda s: signing(s) if 1 <= s < 2.5 else None, 0.5, 3),
    "rests on the desk": (lambda s: signing(s) if 1 <= s < 2.5 else 1.2, 0.5, 3),
    "holds a letter": (lambda s: 0 if s >= 1 else None, 0.5, 2.6),
    "sits with hands in view": (lambda s: signing(s) if 2 <= s < 3 else 0.7, 1.5, 4.6),
    "never stops": (lambda s: signing(s) if s >= 1 else None, 0.5, 6.1),
    "was signing before the start": (lambda s: signing(s) if s < 1 or 3 <= s < 4 else None, 2.5, 4.5),
}


def frame_at(second, height):
    pose = [[0.5, 1.2]] * 23
    pose[11:13] = [0.65, 0.5], [0.35, 0.5]
    hand = None if height is None else [[0.4, 0.5 + 0.3 * height]] * 21
    return {"t": second * 1000, "pose": pose, "left_hand": None, "right_hand": hand}


@pytest.mark.parametrize("fps", [5, 30])
def test_each_story_gives_one_capture_around_its_sign(visit, fps):
    page = visit("/about/")
    for name, (height, start, end) in STORIES.items():
        frames = [frame_at(number / fps, height(number / fps)) for number in range(8 * fps)]
        assert page.evaluate(CAPTURES, frames) == [pytest.approx([start * 1000, end * 1000], abs=400)], name
