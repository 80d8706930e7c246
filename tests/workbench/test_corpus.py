import zipfile

from lxml import etree

from corpus.models import Recording, Sentence
from dictionary.models import Job, Reference
from tests.support.corpus import elan, links
from tests.support.driving import (
    BENCH,
    command,
    entries,
    form_of,
    press,
    previewed,
    run_jobs,
    upload,
    written,
)
from tests.support.videos import made_video


def test_admin_previews_tiers_and_rules_then_imports_in_the_background(editor, demo, tmp_path):
    path = elan(tmp_path / "a.eaf", sentences=[], Clauses=[(0, 1500, "#1")])
    sent = [
        upload("a.eaf", path.read_bytes()),
        upload("story.mp4", made_video(tmp_path / "v.mp4").read_bytes()),
    ]
    url = previewed(editor, "corpus", *sent)
    assert "APPLE* → APPLE" in editor.get(url).text
    choices = {"role-0": "gloss", "signer-0": "A", "role-1": "none", "role-2": "span", "create": ""}
    rules = {"suffixes": "*", "aliases": "PEAR(5) = FISH"}
    assert "PEAR(5) → FISH" in press(editor, url, "preview", **choices, **rules).text
    assert not Recording.objects.exists()
    press(editor, url, "confirm")
    assert links() == ["CAT", None, "APPLE", None, "APPLE", "FISH"]
    assert (
        Recording.objects.get(video__isnull=False).signer,
        Sentence.objects.get().occurrences.count(),
    ) == ("A", 3)


def test_everything_comes_out_and_goes_into_another_dictionary(client, story, editor, files, tmp_path):
    command(
        "import_corpus", written(tmp_path / "s.csv", "video,translation,signs\nb.mp4,A key,KEY; MY HAT\n")
    )
    url = editor.post(BENCH, {"start": "archive"}).url
    run_jobs()
    archive = written(tmp_path / "all.zip", b"".join(editor.get(f"{url}result/").streaming_content))
    zipfile.ZipFile(archive).extractall(out := tmp_path / "out")
    etree.XMLSchema(file=files / "EAFv3.0.xsd").assertValid(etree.parse(next(out.glob("corpus/*.eaf"))))
    for name, path in {
        "import_lexicon": out / "lexicon.csv",
        "import_signs": archive,
        "import_corpus": out / "corpus",
    }.items():
        command(name, path, slug="copy")
    assert entries("copy") == entries() and links("copy") == links()
    assert Reference.objects.filter(sign__dictionary__slug="copy").count() == 12
    original, copy = (
        sorted(
            (str(each["translations"]), each["credit"], bool(each["video"]))
            for each in client.get(f"/api/v1/dictionaries/{slug}/examples/").json()["results"]
        )
        for slug in ("demo", "copy")
    )
    assert original == copy and len(copy) == 3


def test_wrong_language_is_named_and_the_other_choices_stay(editor, tmp_path):
    url = previewed(editor, "corpus", upload("a.eaf", elan(tmp_path / "a.eaf").read_bytes()))
    page = press(editor, url, "confirm", **{"language-2": "Frnch", "signer-0": "Z", "role-1": "none"})
    assert "“Frnch” is not a language" in page.text
    assert [form_of(page)[name] for name in ("signer-0", "role-1")] == ["Z", "none"]
    assert Job.objects.get().state == Job.State.PREVIEW
