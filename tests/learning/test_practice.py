import re
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from dictionary.models import Sense, Sign, Translation
from learning.models import Progress
from recognition import webcam
from recognition.clip import write_clip
from recognition.practice import PARAMETERS
from tests.support.clips import made_clip, write_folder
from tests.support.driving import command
from tests.support.mistakes import altered


def attempt(client, sign, clip, path="/api/v1/dictionaries/{}/signs/{}/attempt/"):
    return client.post(path.format(sign.dictionary.slug, sign.pk), write_clip(clip), "application/json")


def test_right_sign_passes_with_either_hand_and_another_fails(client, demo):
    apple = demo.signs.get(gloss="APPLE")
    for clip in (made_clip("APPLE", 1), webcam.left_handed(made_clip("APPLE", 1), None)):
        answer = attempt(client, apple, clip).json()
        assert (answer["passed"], answer["feedback"]) == (True, None) and answer["score"] > 0.9
    failed = [
        attempt(client, apple, made_clip(gloss)).json() for gloss in ("BOOK", "CAT", "DOG", "EAT", "FISH")
    ]
    worst = min(failed, key=lambda answer: answer["score"])
    assert (worst["passed"], worst["feedback"] in PARAMETERS, worst["score"] < 0.6) == (False, True, True)


@pytest.mark.parametrize("parameter", PARAMETERS)
def test_feedback_names_and_marks_what_was_altered(client, db, wlasl, tmp_path, parameter):
    clip = next(each.clip for each in wlasl if each.gloss == "mother" and each.split == "val")
    command("import_signs", write_folder(tmp_path, {"MOTHER.json": clip}))
    wrong = altered(clip, parameter, np.random.default_rng(1))
    assert attempt(client, Sign.objects.get(), wrong).json()["feedback"] == parameter
    page = attempt(client, Sign.objects.get(), wrong, "/d/{}/signs/{}/attempt/").text
    own, model = re.findall(r'data-times="([^"]+)"', page)
    assert own == model and 'class="mark"' in page


def test_held_handshape_can_be_practised(client, db, wlasl, tmp_path):
    first, second = [
        webcam.held_still(each.clip, np.random.default_rng(0)) for each in wlasl if each.gloss == "w"
    ][:2]
    command("import_signs", write_folder(tmp_path, {"W.json": first}))
    assert attempt(client, Sign.objects.get(), second).json()["passed"]


def test_draft_or_untracked_sign_cannot_be_attempted(client, demo):
    assert attempt(client, demo.signs.create(gloss="BARE"), made_clip()).json()["code"] == "no_reference"
    demo.signs.update(published=False)
    assert attempt(client, demo.signs.get(gloss="APPLE"), made_clip()).status_code == 404


def answer(client, url, *, rightly):
    page = client.get(url).context
    sign, options = page["card"].id, [each.id for each in page["options"]]
    assert sign in options and len(set(options)) == 4
    client.post(
        url, {"sign": sign, "answer": sign if rightly else next(each for each in options if each != sign)}
    )
    return sign


def test_missed_sign_comes_back_sooner_and_before_new_ones(client, demo):
    url = "/d/demo/quiz/read/"
    known, missed = answer(client, url, rightly=True), answer(client, url, rightly=False)
    due = dict(Progress.objects.values_list("sign", "due"))
    assert timezone.now() < due[missed] < due[known]
    client.post(url, {"sign": missed, "answer": missed})
    assert Progress.objects.get(sign=missed).due == due[missed]
    Progress.objects.filter(sign=missed).update(due=timezone.now() - timedelta(minutes=1))
    assert client.get(url).context["card"].id == missed


def test_wrong_options_never_share_the_right_ones_word(client, demo):
    Translation.objects.create(
        sense=Sense.objects.create(sign=demo.signs.get(gloss="CAT")), language="en", text="Apple"
    )
    topic = demo.topics.create(name="Both")
    topic.signs.set(demo.signs.filter(gloss__in=["APPLE", "CAT"]))
    for _draw in range(5):
        options = client.get(f"/d/demo/quiz/read/?topic={topic.pk}").context["options"]
        assert [each.title.lower() for each in options].count("apple") == 1


def test_signing_quiz_records_the_attempt_and_then_rests(client, demo):
    apple, topic = demo.signs.get(gloss="APPLE"), demo.topics.create(name="Fruit")
    topic.signs.add(apple)
    url = f"/d/demo/quiz/sign/?topic={topic.pk}"
    assert "/figures/" not in client.get(url).text
    assert "Well done" in attempt(client, apple, made_clip("APPLE", 1), "/d/{}/signs/{}/attempt/?quiz").text
    assert "Next review in" in client.get(url).text
