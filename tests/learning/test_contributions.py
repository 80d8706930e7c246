import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from dictionary.models import Dictionary, Reference, TunedEncoder, Vectors, Video
from dictionary.references.indexing import activate
from dictionary.references.withdrawal import withdraw
from learning.models import Contribution, Submission
from recognition.clip import write_clip
from recognition.encoder import shipped_encoder
from tests.support.clips import found_glosses, made_clip, search
from tests.support.driving import BENCH, entries, run_jobs, upload
from tests.support.videos import made_video


@pytest.fixture
def contribute(client, demo):
    Dictionary.objects.update(accepts_contributions=True)

    def contribute(**fields):
        take = {
            "sign-0": demo.signs.get(gloss="CAT").pk,
            "clip-0": upload("clip", write_clip(made_clip("ZEBRA"))),
        }
        return client.post("/d/demo/gifts/", {"kind": "recorded", "consent": "points"} | take | fields)

    return contribute


@pytest.fixture
def video(tmp_path):
    return upload("take", made_video(tmp_path / "a.mp4").read_bytes())


def decide(editor, **fields):
    return editor.post(f"{BENCH}contributions/{Contribution.objects.last().pk}/", fields, follow=True)


def first_found(client):
    return found_glosses(search(client, made_clip("ZEBRA", 1)))[0]


def test_contributing_is_off_at_first(client, demo):
    answers = [
        client.get("/d/demo/contribute/"),
        client.post("/d/demo/gifts/"),
        client.post("/d/demo/chosen/"),
    ]
    assert [each.status_code for each in answers] == [404] * 3
    client.get("/d/demo/words/?q=giraffe")
    assert not demo.tallies.exists()


def test_nothing_is_kept_without_consent_and_no_video_without_its_own(contribute, video):
    assert contribute(consent="").json()["code"] == "no_consent"
    assert not Submission.objects.exists()
    contribute(**{"video-0": video})
    assert not Contribution.objects.get().video and "drawn figure" in Submission.objects.get().consent


def test_submission_counts_only_once_accepted_and_until_taken_back(
    client, editor, contribute, video, django_capture_on_commit_callbacks
):
    before = first_found(client)
    link = contribute(consent="video", **{"video-0": video}).json()["link"]
    waiting = f"{BENCH}contributions/{Contribution.objects.get().pk}/video"
    assert (first_found(client), client.get(waiting).status_code, editor.head(waiting).status_code) == (
        before,
        302,
        200,
    )
    assert "/figures/" in editor.get(f"{BENCH}contributions/").text and before != "CAT"
    with django_capture_on_commit_callbacks(execute=True):
        files = [Contribution.objects.get().video.name]
        decide(editor, accept="", gloss="CAT")
        assert first_found(client) == "CAT" and "Accepted" in client.get(link).text
        files += [each.name for each in (Video.objects.get().original, Video.objects.get().web)]
        client.post(link)
    assert (first_found(client), Vectors.objects.count(), client.get(link).status_code) == (before, 12, 404)
    assert not any(map(default_storage.exists, files))


def test_taking_back_retires_an_encoder_that_learned_from_it(client, editor, demo, contribute):
    link = contribute().json()["link"]
    decide(editor, accept="", gloss="CAT")
    file = ContentFile(shipped_encoder().model, "tuned.onnx")
    activate(
        demo,
        TunedEncoder.objects.create(dictionary=demo, file=file, trained_on=[Reference.objects.last().pk]),
    )
    client.post(link)
    run_jobs()
    assert not TunedEncoder.objects.exists() and Dictionary.objects.get().tuned_encoder is None


def test_missing_sign_becomes_a_new_one_and_a_declined_one_is_emptied(client, editor, contribute):
    contribute()
    decide(editor, decline="")
    assert (bytes(Contribution.objects.get().clip), Reference.objects.count()) == (b"", 12)
    link = contribute(kind="missing", **{"sign-0": "", "word-0": "zebra"}).json()["link"]
    decide(editor, accept="", gloss="ZEBRA")
    assert first_found(client) == "ZEBRA" and "ZEBRA" in entries()
    client.post(link)
    assert not entries()["ZEBRA"].published and entries()["CAT"].published


def test_signs_with_the_fewest_references_are_asked_first(client, demo, contribute):
    demo.signs.create(gloss="BARE")
    contribute()
    asked = [card.gloss for card in client.get("/d/demo/contribute/").context["cards"]]
    assert (asked[0], asked[-1]) == ("BARE", "CAT")


def test_bad_submissions_and_too_many_are_refused(contribute, settings):
    settings.RATES = settings.RATES | {"contribute": "3/hour"}
    refusals = [
        contribute(consent="video", **{"video-0": upload("a.mp4", "<html>")}),
        contribute(**{"sign-0": 0}),
        contribute(**{"clip-0": upload("c", "{")}),
        contribute(),
    ]
    assert [each.json()["code"] for each in refusals] == ["bad_video", "malformed", "malformed", "throttled"]
    assert not Submission.objects.exists()


def test_editors_see_how_searches_go_and_no_address(client, editor, contribute):
    for place in (1, 1, 4, 0):
        client.post("/d/demo/chosen/", f"place={place}", "application/x-www-form-urlencoded")
    for query in ("Giraffe", "giraffe", "apples", "ann@example.org", "0612345678"):
        client.get("/d/demo/words/", {"q": query})
    page = editor.get(f"{BENCH}contributions/").context
    assert (page["chosen"], page["first"], page["in_ten"]) == (4, 2, 3)
    assert [(each.what, each.times) for each in page["words"]] == [("giraffe", 2)]


def test_withdrawing_a_contributor_in_any_letter_case_deletes_their_submission(editor, demo, contribute):
    contribute()
    decide(editor, accept="", gloss="CAT")
    withdraw(demo, Contribution.objects.get().reference.signer.swapcase())
    assert not Submission.objects.exists()


def test_contribution_without_a_gloss_goes_on_waiting(contribute, editor):
    contribute()
    assert "It has no gloss" in decide(editor, accept="", gloss=" ").text
    assert Contribution.objects.get().state == Contribution.State.WAITING


def test_withdrawal_leaves_an_entry_that_the_editors_made(client, editor, demo, contribute):
    demo.signs.create(gloss="ZEBRA")
    link = contribute(kind="missing", **{"sign-0": "", "word-0": "zebra"}).json()["link"]
    decide(editor, accept="", gloss="ZEBRA")
    client.post(link)
    assert entries()["ZEBRA"].published


def test_entry_made_of_contributions_is_hidden_with_the_last_of_them(client, editor, contribute):
    links = []
    for _twice in range(2):
        links.append(contribute().json()["link"])
        decide(editor, accept="", gloss="ZEBRA")
    published = []
    for link in links:
        client.post(link)
        published.append(entries()["ZEBRA"].published)
    assert published == [True, False]


def test_contribution_is_not_accepted_into_a_draft(editor, demo, contribute):
    demo.signs.create(gloss="ZEBRA", published=False)
    contribute()
    assert "ZEBRA is a draft" in decide(editor, accept="", gloss="zebra").text
    assert Contribution.objects.get().state == Contribution.State.WAITING


def test_second_decision_changes_nothing(editor, contribute):
    contribute()
    decide(editor, accept="", gloss="CAT")
    assert "no longer waiting" in decide(editor, decline="").text
    assert Contribution.objects.get().state == Contribution.State.ACCEPTED
