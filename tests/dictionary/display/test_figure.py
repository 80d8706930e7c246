from xml.etree import ElementTree

from dictionary.display.figure import draw
from recognition.cleaning import clean
from recognition.figures.body import figure_of
from recognition.storage import motion_from_bytes, motion_to_bytes
from tests.support.clips import made_clip


def animations(clip, **options):
    figure = motion_from_bytes(motion_to_bytes(figure_of(clean(clip))))
    return ElementTree.fromstring(draw(figure, "test", **options)).findall(".//{*}animate")


def test_arm_palm_and_five_fingers_move_unless_still():
    assert sum(each.get("attributeName") == "d" for each in animations(made_clip())) == 7
    assert animations(made_clip(), still=True) == []


def test_real_clips_give_well_formed_animations(wlasl, include50):
    for example in wlasl[::200] + include50[::50]:
        found = animations(example.clip)
        # An arm, a palm and five fingers at least.
        assert sum(each.get("attributeName") == "d" for each in found) >= 7
        for animation in found:
            times = [float(time) for time in animation.get("keyTimes").split(";")]
            values = animation.get("values").split(";")
            assert (times, times[0], times[-1]) == (sorted(times), 0, 1)
            assert len(values) == len(times)
            assert len(set(values)) > 1
