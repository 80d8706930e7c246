import json

import pytest
from lsfb_dataset import LSFBContConfig, LSFBContLandmarks, LSFBIsolConfig, LSFBIsolLandmarks

from corpus.models import Occurrence, Suggestion
from dictionary.models import Reference
from tests.support.clips import found_glosses, made_clip, search
from tests.support.driving import command, entries
from tests.support.lsfb_fixture import middle_of, write_dataset
from tests.support.videos import made_video

pytestmark = pytest.mark.django_db
WORDS = {"2": "deux", "GRAND.HAUTEUR": "haut", "NS:PARIS": "capitale"} | {
    f"X{n}": f"mot{n}" for n in range(20)
}


@pytest.fixture
def dataset(tmp_path):
    glosses = [*WORDS, *sorted(WORDS, key=WORDS.get), *list(WORDS)[::2], *list(WORDS)[1::2]] * 2
    write_dataset(
        tmp_path,
        ((gloss, WORDS[gloss], middle_of(made_clip(gloss, take))) for take, gloss in enumerate(glosses)),
    )
    return tmp_path


def test_official_loader_reads_the_fixture(dataset):
    options = {"use_raw": True, "use_3d": True, "n_labels": None, "show_progress": False}
    isolated = LSFBIsolLandmarks(LSFBIsolConfig(str(dataset / "isol"), target="sign_gloss", **options))
    continuous = LSFBContLandmarks(
        LSFBContConfig(str(dataset / "cont"), segment_label="sign_gloss", **options)
    )
    assert (len(isolated), isolated[1][1], isolated[1][0]["pose"].shape) == (
        138,
        "GRAND.HAUTEUR",
        (16, 33, 3),
    )
    assert continuous[0][1][1].tolist() == [320, 640, "GRAND.HAUTEUR"]


def test_clips_become_references_and_videos_examples(client, dataset):
    made_video(dataset / "isol/videos/CLSFBI0000A_S000_B_0_320.mp4", pixel=1.0625)
    made_video(dataset / "cont/videos/CLSFBI0000A_S000_B.mp4", shade=9)
    assert "23 new signs, 138 new references" in command("import_lsfb", dataset)
    assert list(entries())[:3] == ["2", "GRAND.HAUTEUR", "NS:PARIS"]
    assert found_glosses(search(client, made_clip("NS:PARIS")))[0] == "NS:PARIS"
    two = Reference.objects.get(video__isnull=False).sign
    page = client.get(two.get_absolute_url()).text
    assert "Et deux le haut" in page and "CC BY-NC-SA 4.0" in page and "/examples/" in page
    assert Suggestion.objects.filter(sign=two).first().word == "deux"
    assert "0 new references, 138 already there" in command("import_lsfb", dataset)


def test_frames_are_told_from_milliseconds_and_subtitles_are_optional(dataset):
    (dataset / "cont/annotations/subtitles.json").unlink()
    path = dataset / "cont/annotations/signs_both_hands.json"
    path.write_text(json.dumps(json.loads(path.read_text(), parse_int=lambda text: int(text) // 20)))
    command("import_lsfb", dataset / "cont")
    assert Occurrence.objects.filter(label="GRAND.HAUTEUR").values_list("start", "end").first() == (320, 640)
