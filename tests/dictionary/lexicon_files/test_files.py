import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pytest

from dictionary.models import Dictionary
from tests.support.driving import command, entries, zipped

pytestmark = pytest.mark.django_db

CLEAN = 'gloss,meaning,Région,Origin\nÉTÉ,summer,Liège,old\n007,"spy, agent",,\nCŒUR,heart,Namur,=1+1\n'
GLOBAL = '''Signbank ID,Dataset,Lemma ID Gloss (Dutch),Annotation ID Gloss (Dutch),Annotation ID Gloss (English),\
Senses (Dutch),Senses (English),Word class,Semantic Field,In the Web dictionary,Dialects,Relations to other signs,Notes
7,NGT,HUIS,HUIS-A,HOUSE-A,"1. huis, woning | 2. gebouw","1. house, home | 2. building",-,Home,True,\
"NGT/Groningen, NGT/Voorburg","variant:HUIS-B, antonym:BUITEN","""First line\\nsecond"""
8,NGT,HUIS,HUIS-B,HOUSE-B,1. huis,,Noun,-,False,,,
'''


def workbook(text, title=()):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Signs")
    for row in [*title, *csv.reader(io.StringIO(text))]:
        sheet.append(row)
    sheet.cell(sheet.max_row, 4).data_type = "s"
    book.save(content)
    return content.getvalue()


def semicolons(text):
    return "".join(";".join(row) + "\r\n" for row in csv.reader(io.StringIO(text)))


def without_ids(slug):
    return {gloss: replace(entry, source_id="") for gloss, entry in entries(slug).items()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("excel.CSV", semicolons(CLEAN).encode("cp1252")),
        ("unicode.txt", semicolons(CLEAN).replace(";", "\t").encode("utf-16")),
        (
            "titled.csv",
            "\ufeffsep=;\nOur signs;;;\n;;;\n" + semicolons(CLEAN.replace("gloss", " GLOSS ")) + ";;;\n",
        ),
        ("book.xlsx", workbook(CLEAN, [["Our signs"], []])),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_file_as_people_save_it_gives_the_same_signs(load, name, content):
    load(CLEAN, slug="clean")
    load(content, name=name)
    assert without_ids("new") == without_ids("clean")
    assert entries("new")["007"].senses == [{"en": ["spy", "agent"]}]
    assert (entries("new")["CŒUR"].regions, entries("new")["CŒUR"].columns) == (["Namur"], {"Origin": "=1+1"})


def test_global_signbank_export(load):
    load(GLOBAL)
    house, other = entries("new").values()
    assert Dictionary.objects.get().languages == ["nl", "en"]
    assert house.senses == [
        {"nl": ["huis", "woning"], "en": ["house", "home"]},
        {"nl": ["gebouw"], "en": ["building"]},
    ]
    assert (house.source_id, house.other_glosses, house.notes) == (
        "7",
        {"en": "HOUSE-A"},
        "First line\nsecond",
    )
    assert (house.variants, other.variants, other.published, other.topics) == (
        ["HUIS-B"],
        ["HUIS-A"],
        False,
        [],
    )
    assert house.regions == ["NGT/Groningen", "NGT/Voorburg"]
    assert house.columns["Relations to other signs"] == "antonym:BUITEN"
    assert "0 new signs, 0 changed" in load(GLOBAL)


def test_finnish_and_new_zealand_signbank_exports(load):
    load(
        'Signbank ID,Dataset,Gloss,Gloss in English,Notes,Keywords\n3,Kipo,TALO,HOUSE,,"talo, koti"\n',
        "--languages",
        "fi",
    )
    house = entries("new")["TALO"]
    assert (house.other_glosses, house.senses) == ({"en": "HOUSE"}, [{"fi": ["talo", "koti"]}])
    load(
        ""
        "id,variant_number,gloss_main,gloss_secondary,gloss_maori,semantic_field\n1,1,cat,kitten,ngeru,Animals; Home\n2,2,cat,,,\n",
        slug="nz",
    )
    assert list(entries("nz")) == ["cat", "cat~2"]
    assert entries("nz")["cat"].senses == [{"en": ["cat", "kitten"], "mi": ["ngeru"]}]
    assert entries("nz")["cat"].topics == ["Animals", "Home"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_export_imports_back_whole_with_no_live_formula(load, tmp_path, suffix):
    load(GLOBAL)
    load('gloss,Senses (fr),Notes (kept),Calc\n=SUM(1),"1. avertir\\, prévenir | 2. -x",\'@x,+1;=2\n')
    command("export_lexicon", path := tmp_path / f"out.{suffix}", slug="new")
    assert "0 new signs, 0 changed" in command("import_lexicon", path, slug="new")
    command("import_lexicon", path, slug="copy")
    assert entries("copy") == entries("new")
    if suffix == "xlsx":
        assert {
            cell.data_type for row in openpyxl.load_workbook(path).active for cell in row if cell.value
        } == {"s"}
    else:
        rows = csv.reader(
            io.StringIO(path.read_text("utf-8-sig")), delimiter="," if suffix == "csv" else "\t"
        )
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_missing_column_or_empty_cell_erases_nothing_unless_asked(load):
    load(GLOBAL)
    before = entries("new")
    assert "1 empty cells erased nothing" in load(
        'gloss,notes,Meaning (en)\nHUIS-A,,"house, home, building"\n'
    )
    assert entries("new") == before
    load("gloss,notes\nHUIS-A,\n", "--erase")
    assert entries("new")["HUIS-A"] == replace(before["HUIS-A"], notes="")


def test_edited_export_renames_and_clears(load, tmp_path):
    load(GLOBAL)
    command("export_lexicon", path := tmp_path / "out.csv", slug="new")
    load(path.read_text().replace('"7","HUIS-A"', '"7","WONING"').replace('"Noun"', '""'))
    assert (entries("new")["WONING"].aliases, entries("new")["HUIS-B"].variants) == (["HUIS-A"], ["WONING"])
    assert "Word class" not in entries("new")["HUIS-B"].columns


def test_reordered_senses_take_their_other_languages_along(load):
    load(GLOBAL)
    load("gloss,Senses (nl)\nHUIS-A,1. gebouw | 2. huis\n")
    assert entries("new")["HUIS-A"].words("en") == [["building"], ["house", "home"]]


def test_bad_rows_are_named_and_the_rest_go_in(load):
    output = load("gloss,published\nA,yes\n,yes\nB,perhaps\nA,no\nC,yes,extra\n", refused=True)
    causes = [
        "'Row 3': It has no gloss",
        "write yes or no",
        "Row 2 has the same gloss",
        "more cells than the header",
    ]
    assert [cause for cause in causes if cause not in output] == []
    assert list(entries("new")) == ["A"]


def test_another_files_numbers_do_not_rename_the_signs(load):
    load("id,gloss\n1,A\n2,B\n3,C\n")
    assert "--answer identifiers=other" in load("id,gloss\n1,X\n2,Y\n3,Z\n", refused=True)
    assert list(entries("new")) == ["A", "B", "C"]


def test_gloss_column_is_asked_for_and_then_used(load):
    assert "--gloss-column" in load("Nom,Autre\nA,b\n", refused=True)
    load("Nom,Autre\nA,b\n", "--gloss-column", "nom", "--column", "autre=words:French")
    assert entries("new")["A"].senses == [{"fr": ["b"]}]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", 'gloss,meaning\nA,"open\nB,b\n', "Row 2 has a misplaced quotation mark"),
        ("a.ecv", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("a.ecv", "<CV_RESOURCE", "well-formed"),
        ("a.xlsx", "gloss\nA", "damaged"),
        ("a.xlsx", zipped({"a": "b"}), "not a workbook"),
        ("a.xlsx", zipped({"a": " " * 70_000_000}), "far more than its own size"),
        ("a.doc", "gloss\nA", ".csv"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_unreadable_file_is_refused_with_its_cause(load, name, content, cause):
    assert cause in load(content, name=name, refused=True)
    assert not Dictionary.objects.exists()


def test_notes_and_kept_columns_are_private_until_made_public(client, demo, load):
    load("gloss,notes,Origin\nAPPLE,secret-note,secret-column\n", slug="demo")
    apple = demo.signs.get(gloss="APPLE")
    pages = [apple.get_absolute_url(), f"/api/v1/dictionaries/demo/signs/{apple.pk}/"]
    assert not any("secret" in client.get(page).text for page in [*pages, "/d/demo/lexicon.ecv"])
    demo.columns.update(public=True)
    Dictionary.objects.update(public_notes=True)
    assert all("secret-note" in (text := client.get(page).text) and "secret-column" in text for page in pages)


def test_live_vocabulary_follows_the_dictionary_and_has_no_drafts(client, demo):
    def glosses():
        return {
            value.text
            for value in ElementTree.fromstring(client.get("/d/demo/lexicon.ecv").content).iter("CVE_VALUE")
        }

    assert "CAT" in glosses()
    demo.signs.filter(gloss="CAT").update(published=False)
    assert "CAT" not in glosses()


def test_real_vocabulary_keeps_its_entries_and_identifiers(files, tmp_path):
    def terms(path):
        entries = ElementTree.parse(path).iter("CV_ENTRY_ML")
        return {
            entry.get("CVE_ID"): [(value.get("LANG_REF"), " ".join(value.text.split())) for value in entry]
            for entry in entries
        }

    assert "7464 new signs" in command("import_lexicon", files / "ngt.ecv", slug="ngt")
    command("export_lexicon", out := tmp_path / "ngt.ecv", slug="ngt")
    assert terms(out) == terms(files / "ngt.ecv")
    assert "0 new signs, 0 changed" in command("import_lexicon", out, slug="ngt")


@pytest.mark.parametrize(("name", "signs"), [("ngt-lexicon.csv", 3007), ("asl-lex.csv", 2723)])
def test_real_spreadsheets_import_once(files, name, signs):
    assert f"{signs} new signs" in command("import_lexicon", files / name)
    assert "0 new signs, 0 changed" in command("import_lexicon", files / name)
