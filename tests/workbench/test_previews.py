"""One preview serves every import, and nothing is replaced that it did not show."""

import re

import pytest

from dictionary.models import Job, Upload
from recognition.clip import write_clip
from tests.support.clips import made_clip
from tests.support.corpus import srt
from tests.support.driving import (
    BENCH,
    entries,
    form_of,
    imported,
    page_of,
    press,
    previewed,
    run_jobs,
    submit,
    upload,
)
from tests.support.videos import made_video


def sheet(text="gloss,notes\nCAT,from the sheet\nNEW,\n"):
    return upload("a.csv", text)


def test_edit_made_after_the_preview_is_not_overwritten(editor, colleague):
    url = previewed(editor, "lexicon", sheet())
    submit(colleague, page_of("CAT"), notes="theirs")
    page = press(editor, url, "confirm")
    assert "not imported yet" in page.text
    assert "<del>theirs</del>" in page.text
    assert (entries()["CAT"].notes, "NEW" in entries()) == ("theirs", False)


def test_edit_made_while_the_job_waits_is_not_overwritten(editor, colleague):
    submit(editor, previewed(editor, "lexicon", sheet()), confirm="")
    submit(colleague, page_of("CAT"), notes="theirs")
    run_jobs()
    assert (entries()["CAT"].notes, Job.objects.get().state) == ("theirs", "preview")


def test_edit_of_another_sign_does_not_stop_it(editor, colleague):
    url = previewed(editor, "lexicon", sheet())
    submit(colleague, page_of("DOG"), notes="theirs")
    press(editor, url, "confirm")
    assert [entries()[gloss].notes for gloss in ("CAT", "DOG")] == ["from the sheet", "theirs"]


def test_colleagues_other_choices_are_shown_first(editor, colleague):
    url = previewed(editor, "lexicon", sheet())
    stale = form_of(editor.get(url))
    press(colleague, url, "preview", draft="on")
    assert "Nothing was saved" in editor.post(url, stale | {"confirm": ""}, follow=True).text
    assert Job.objects.get().state == "preview"


def test_double_click_imports_once(editor):
    url = previewed(editor, "lexicon", sheet())
    sent = form_of(editor.get(url)) | {"confirm": ""}
    for _twice in range(2):
        assert editor.post(url, sent).url == url
        run_jobs()
    assert "<strong>1</strong> new signs" in editor.get(url).text


def test_two_imports_of_one_new_gloss_both_finish(editor):
    urls = [
        previewed(editor, "videos", upload("NEW.json", write_clip(made_clip("NEW", take)))) for take in (1, 2)
    ]
    assert all(">Done<" in press(editor, url, "confirm").text for url in urls)


def test_encoding_is_named_and_can_be_changed(editor):
    url = previewed(editor, "lexicon", sheet("gloss\nKUŞ\n".encode("cp1254")))
    assert "Read as Windows-1252" in editor.get(url).text
    assert "Read as Windows-1254" in press(editor, url, "preview", encoding="cp1254").text
    press(editor, url, "confirm")
    assert "KUŞ" in entries()


def test_file_that_cannot_be_planned_offers_its_columns(editor):
    url = previewed(editor, "lexicon", sheet("Nom,Autre\nA,b\n"))
    assert "Choose one column as the gloss" in editor.get(url).text
    press(editor, url, "preview", **{"role-0": "gloss"})
    press(editor, url, "confirm")
    assert "A" in entries()


@pytest.mark.parametrize(("choice", "published"), [({}, False), ({"publish": "on"}, True)])
def test_editor_chooses_to_publish_unknown_names(editor, choice, published):
    press(
        editor, previewed(editor, "videos", upload("NEW.json", write_clip(made_clip()))), "confirm", **choice
    )
    assert entries()["NEW"].published == published


def test_discarded_preview_keeps_no_file(editor):
    press(editor, previewed(editor, "lexicon", sheet()), "discard")
    assert (Upload.objects.count(), "NEW" in entries()) == (0, False)


def test_report_is_in_the_editors_language(editor):
    editor.cookies["django_language"] = "fr"
    assert "Ligne 2" in editor.get(previewed(editor, "lexicon", sheet("gloss,notes\n,a\nB,b\n"))).text


def test_no_page_quotes_a_command_line(editor, tmp_path):
    submit(editor, page_of("CAT"), notes="mine")
    pages = [
        imported(editor, "lexicon", sheet("gloss,notes\nCAT,\n")),
        imported(editor, "videos", upload("CAT.mp4", made_video(tmp_path / "a.mp4").read_bytes())),
        imported(editor, "corpus", upload("a.csv", "video,other\na.mp4,x\n")),
        imported(editor, "corpus", upload("a.srt", srt(*"abcdefg"))),
        editor.get(f"{BENCH}jobs/"),
    ]
    assert [re.findall(r"[ (]--[a-z]+|pip install", page.text) for page in pages] == [[]] * len(pages)
