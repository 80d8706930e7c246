"""Visitors get the stretches of a video that its visible sentences cover, and nothing else."""

import zipfile

import pytest
from django.core.files.storage import default_storage

from corpus.models import Occurrence, Recording, Sentence
from dictionary.models import Reference, Video
from dictionary.videos.storage import excerpt_folder, stored_names
from tests.support.corpus import elan
from tests.support.driving import act, body, command, messages_in, run_jobs, submit, written
from tests.support.videos import counting_video, seconds_shown

EXAMPLES = "/admin/corpus/occurrence/"
RECORDINGS = "/admin/corpus/recording/"


@pytest.fixture
def talk(demo, tmp_path):
    """CAT in a sentence from 1 to 3 s of the video, DOG in one from 5 to 7 s, and HAT alone at 8 s."""
    counting_video(tmp_path / "talk.mp4", seconds=12)
    signs = [(500, 900, "CAT"), (4500, 4900, "DOG"), (7000, 7400, "HAT")]
    said = [(0, 2000, "A cat."), (4000, 6000, "A dog.")]
    command("import_corpus", elan(tmp_path / "talk.eaf", signs, [], said, {"talk.mp4": 1000}))
    return Recording.objects.get()


def hide_sentence(editor, label, hidden="on"):
    return submit(editor, f"{EXAMPLES}{Occurrence.objects.get(label=label).pk}/change/", hide_sentence=hidden)


def test_example_is_its_own_stretch_and_its_times_refer_to_it(client, talk, examples):
    [example] = examples("DOG")
    assert seconds_shown(body(client.get(example["video"]))) == {5, 6}
    assert (example["start"], example["end"], example["glosses"][0]["start"]) == (0, 2, 0.5)
    assert seconds_shown(body(client.get(example["video"].replace("video.mp4", "poster.jpg")))) == {6}


def test_stretch_is_cut_once_and_goes_with_its_video(
    client, editor, talk, django_capture_on_commit_callbacks
):
    [first, _second] = client.get("/api/v1/dictionaries/demo/examples/").json()["results"]
    assert body(client.get(first["video"])) == body(client.get(first["video"]))
    [name] = stored_names(excerpt_folder(talk.video.web.name))
    with django_capture_on_commit_callbacks(execute=True):
        act(editor, RECORDINGS, "delete_selected", [talk], post="yes")
    assert not default_storage.exists(name)


@pytest.mark.parametrize("part", ["video.mp4", "poster.jpg"])
def test_whole_video_is_for_editors(client, editor, talk, part):
    assert (client.get(talk.media_url(part)).status_code, editor.get(talk.media_url(part)).status_code) == (
        404,
        200,
    )


def test_editor_can_publish_the_whole_video(client, editor, talk, examples):
    submit(editor, f"{RECORDINGS}{talk.pk}/change/", whole_video="on")
    [example] = examples("DOG")
    assert seconds_shown(body(client.get(example["video"]))) == set(range(12))
    assert (example["start"], example["end"], example["glosses"][0]["start"]) == (5, 7, 5.5)


def test_hiding_a_sentence_takes_the_whole_video_back(client, editor, talk):
    Recording.objects.update(whole_video=True)
    assert "no longer published" in messages_in(editor.get(hide_sentence(editor, "DOG").url))[0]
    assert client.get(talk.media_url("video.mp4")).status_code == 404


def test_hidden_sentence_cannot_be_played_from_its_address_or_its_neighbours(client, editor, talk, examples):
    [dog] = examples("DOG")
    assert seconds_shown(body(client.get(examples("HAT")[0]["video"]))) == {6, 7, 8, 9, 10}
    hide_sentence(editor, "DOG")
    assert client.get(dog["video"]).status_code == 404
    assert client.get(f"/sentences/{Sentence.objects.get(hidden=True).pk}/video.mp4").status_code == 404
    assert seconds_shown(body(client.get(examples("HAT")[0]["video"]))) == {7, 8, 9, 10}


def test_reference_is_hidden_with_the_stretch_that_it_was_cut_from(client, editor, talk):
    act(editor, EXAMPLES, "make_references", Occurrence.objects.filter(label="DOG"))
    run_jobs()
    url = Reference.objects.last().video_url
    statuses = [client.get(url).status_code]
    for change in (
        lambda: act(editor, RECORDINGS, "unpublish", [talk]),
        lambda: act(editor, RECORDINGS, "publish", [talk]),
        lambda: hide_sentence(editor, "DOG"),
        lambda: hide_sentence(editor, "DOG", ""),
    ):
        change()
        statuses.append(client.get(url).status_code)
    assert statuses == [200, 404, 200, 404, 200]


def test_no_reference_is_cut_from_a_hidden_sentence(editor, talk):
    hide_sentence(editor, "DOG")
    act(editor, EXAMPLES, "make_references", Occurrence.objects.filter(label="DOG"))
    run_jobs()
    assert Video.objects.count() == 1


def curation_in(slug):
    inside = {"recording__dictionary__slug": slug}
    return [
        list(
            Recording.objects.filter(dictionary__slug=slug)
            .order_by("name")
            .values_list("name", "published", "whole_video")
        ),
        sorted(Sentence.objects.filter(**inside).values_list("wordings__text", "wordings__typed", "hidden")),
        list(
            Occurrence.objects.filter(**inside)
            .order_by("recording__name", "position")
            .values_list("sign__gloss", "pinned", "hidden", "reassigned", "sense__position")
        ),
        list(
            Reference.objects.filter(sign__dictionary__slug=slug, published=False).values_list("sign__gloss")
        ),
    ]


@pytest.mark.parametrize("slug", ["copy", "demo"])
def test_export_keeps_what_is_hidden_and_pinned(editor, demo, talk, tmp_path, slug):
    table = "video,start,end,signs,translation\nb.mp4,1,2,GO; APPLE; GO,Go.\n"
    table += "b.mp4,3,4,KEY,Shh.\nc.mp4,,,ICE,Cold.\n"
    command("import_corpus", written(tmp_path / "b.csv", table))
    for label in ("DOG", "KEY"):
        hide_sentence(editor, label)
    submit(
        editor,
        f"{EXAMPLES}{Occurrence.objects.get(label='CAT').pk}/change/",
        translation_fr="Chat.",
        sign=demo.signs.get(gloss="FISH").pk,
    )
    act(
        editor,
        EXAMPLES,
        "pin",
        [Occurrence.objects.filter(label="GO").last(), Occurrence.objects.get(label="CAT")],
    )
    act(editor, EXAMPLES, "hide", Occurrence.objects.filter(label="HAT"))
    Occurrence.objects.filter(label="APPLE").update(sense=demo.signs.get(gloss="APPLE").senses.get())
    Recording.objects.filter(name="c").update(published=False)
    Reference.objects.filter(sign__gloss="LOVE").update(published=False)
    before = curation_in("demo")
    command("export_dictionary", archive := tmp_path / "all.zip")
    command("import_lexicon", zipfile.ZipFile(archive).extract("lexicon.csv", tmp_path), slug=slug)
    for name in ("import_signs", "import_corpus"):
        command(name, archive, slug=slug)
    assert curation_in(slug) == before


def test_failed_export_leaves_the_earlier_one(talk, tmp_path):
    command("export_dictionary", path := tmp_path / "out" / "all.zip", refused=True)
    earlier = written(path, "earlier")
    talk.video.original.storage.delete(talk.video.original.name)
    command("export_dictionary", path, refused=True)
    assert [each.read_text() for each in earlier.parent.iterdir()] == ["earlier"]
