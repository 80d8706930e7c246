"""Cells and columns that could be read in more than one way."""

import io

import openpyxl
import pytest

from dictionary.models import Dictionary
from tests.support.driving import command, entries

pytestmark = pytest.mark.django_db


def published(slug="new"):
    return {gloss: entry.published for gloss, entry in entries(slug).items()}


def test_row_number_is_not_a_language(load):
    load("Nr;Gloss;Bedeutung;Sl\n1;HAUS;Haus;4\n2;BAUM;Baum;7\n")
    assert Dictionary.objects.get().languages == ["en"]
    assert entries("new")["HAUS"].senses == [{"en": ["Haus"]}]
    assert entries("new")["HAUS"].columns == {"Nr": "1", "Sl": "4"}


def test_literal_translation_is_not_lithuanian(load):
    load("gloss,meaning,Translation (lit)\nA,a,b\n")
    assert Dictionary.objects.get().languages == ["en"]


def test_each_scripts_commas_separate_translations(load):
    load("gloss,Meaning (zh),Meaning (ar)\nTEACHER,老师，教师、先生（男，女）,معلم، أستاذ\n")
    assert entries("new")["TEACHER"].senses == [
        {"zh": ["老师", "教师", "先生（男，女）"], "ar": ["معلم", "أستاذ"]}
    ]


@pytest.mark.parametrize(
    ("column", "cell", "expected"),
    [
        ("published", "x", {"A": True, "B": False}),
        ("published", "✓", {"A": True, "B": False}),
        ("published", "yes", {"A": True, "B": False}),
        ("published", "no", {"A": False, "B": True}),
        ("published", "", {"A": False, "B": False}),
        ("Draft", "x", {"A": False, "B": True}),
        ("hidden", "yes", {"A": False, "B": True}),
    ],
)
def test_blank_is_the_opposite_of_what_the_other_rows_say(load, column, cell, expected):
    load(f"gloss,{column}\nA,{cell}\nB,\n")
    assert published() == expected


def test_tick_that_is_taken_away_makes_a_draft(load):
    load("gloss,published\nA,x\nB,x\n")
    load("gloss,published\nA,x\nB,\n")
    assert published() == {"A": True, "B": False}


@pytest.mark.parametrize("glosses", ["HUIS-{0},HOUSE-{0}", "HOUSE-{0},HUIS-{0}"])
def test_signbank_keeps_its_unpublished_notes_private_and_its_relations(client, load, glosses):
    first, second = ("Dutch", "English") if glosses.startswith("HUIS") else ("English", "Dutch")
    load(
        f"Annotation ID Gloss ({first}),Annotation ID Gloss ({second}),Relations to other signs,Notes\n"
        f'{glosses.format("A")},Variant:HUIS-B,"Note: (True,1,Old (a, b)), Own: (False,1,Disputed)"\n'
        f"{glosses.format('B')},,\n"
    )
    Dictionary.objects.update(public_notes=True)
    sign = Dictionary.objects.get().signs.first()
    entry = client.get(f"/api/v1/dictionaries/new/signs/{sign.pk}/").json()
    assert (entry["notes"], entry["columns"], len(entry["relations"])) == ("Old (a, b)", {}, 1)
    assert sign.columns == {"Unpublished notes": "Disputed"}


def test_excels_escaped_line_break_is_a_line_break(load):
    book = openpyxl.Workbook()
    book.active.append(["gloss", "notes"])
    book.active.append(["A", "one_x000D_\ntwo"])
    book.save(content := io.BytesIO())
    load(content.getvalue(), name="a.xlsx")
    assert entries("new")["A"].notes == "one\ntwo"


def test_text_that_looks_like_an_escape_survives_a_workbook(load, tmp_path):
    load("gloss,notes\nA,a_x000D_b\n")
    command("export_lexicon", tmp_path / "a.xlsx", slug="new")
    assert "0 changed" in command("import_lexicon", tmp_path / "a.xlsx", slug="new")


def test_report_names_the_encoding_and_what_is_left_out(load):
    output = load(
        "Our signs\ngloss;meaning;x\nKUŞ;kuş;1\n".encode("cp1254"),
        "--languages",
        "tr",
        "--column",
        "x=ignored",
    )
    assert "Read as Windows-1254: lexicon.csv" in output
    assert "Left out 'x'" in output
    assert "Left out 'Row 1'" in output
    assert list(entries("new")) == ["KUŞ"]


def test_encoding_can_be_given(load):
    load("gloss\nKUŞ\n".encode("cp1254"), "--encoding", "windows-1254")
    assert list(entries("new")) == ["KUŞ"]
    assert "not an encoding" in load("gloss\nA\n", "--encoding", "base64", refused=True)


def test_preview_with_refused_rows_does_not_say_that_the_rest_is_in(load):
    assert "The rest is in" not in load("gloss,meaning\nA,a\n,b\n", "--preview", refused=True)
    assert not Dictionary.objects.exists()


def test_corrected_columns_are_remembered_for_the_same_header(load):
    load("Nom,Autre\nA,b\n", "--gloss-column", "Nom", "--column", "Autre=words:fr")
    load("Nom,Autre\nC,d\n")
    assert entries("new")["C"].senses == [{"fr": ["d"]}]
