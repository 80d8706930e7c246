"""Requests and files that are too large, too deep or not what they claim are refused with a cause."""

import io
import zipfile
from fractions import Fraction

import av
import pytest
from django.http import QueryDict

from corpus.models import Wording
from dictionary.formats.encodings import Decoder
from dictionary.formats.files import FileError
from dictionary.formats.table import write_table
from dictionary.formats.zips import unzip
from dictionary.models import Dictionary, Video
from recognition.clip import MAX_BYTES
from signary.handler import Handler
from tests.support.driving import BENCH, command, entries, imported, previewed, run_jobs, upload, written
from tests.support.videos import made_video
from tests.support.walking import DRAFT, IDS, PUBLIC, addresses, build_site, client_for, routes, undone

LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(5))
SHEET = "xl/worksheets/sheet1.xml"
HUGE = ["9" * 19, "9" * 5000]  # too much for a database, and for int()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def workbook(rows, doctype=""):
    write_table([["gloss"]], ".xlsx", content := io.BytesIO())
    with zipfile.ZipFile(content) as book:
        members = {name: book.read(name) for name in book.namelist()}
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    cells = "".join(
        f'<row r="{number}"><c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c></row>'
        for number, column, text in [(1, "A", "gloss"), *rows]
    )
    sheet = f'{doctype}<worksheet xmlns="{namespace}"><sheetData>{cells}</sheetData></worksheet>'
    return zipped(members | {SHEET: sheet})


def preview_of(editor, name, content):
    kind = "corpus" if name.endswith((".eaf", ".zip")) else "lexicon"
    return editor.get(previewed(editor, kind, upload(name, content))).text


@pytest.mark.parametrize("kind", ["expanding", "external"])
def test_xml_entities_are_refused_in_every_format(editor, tmp_path, kind):
    private = written(tmp_path / "private.txt", "SECRET")
    entities = f'<!ENTITY e0 "SECRET">{LAUGHS}' if kind == "expanding" else f'<!ENTITY e5 SYSTEM "{private}">'
    doctype = f"<!DOCTYPE a [{entities}]>"
    files = {
        "a.eaf": f"{doctype}<ANNOTATION_DOCUMENT>&e5;</ANNOTATION_DOCUMENT>",
        "a.ecv": f"{doctype}<CV_RESOURCE>&e5;</CV_RESOURCE>",
        "a.xlsx": workbook([(2, "A", "&e5;")], doctype),
    }
    for name, content in files.items():
        page = preview_of(editor, name, content)
        assert "defines XML entities" in page and "SECRET" not in page, name


def test_small_file_cannot_stand_for_a_huge_table(editor):
    entries = "".join(
        f'<CV_ENTRY_ML><CVE_VALUE LANG_REF="en-x{n}">A</CVE_VALUE></CV_ENTRY_ML>' for n in range(600)
    )
    files = {
        "far.xlsx": workbook([(10**12, "A", "")]),
        "wide.xlsx": workbook([(2, "ZZZ", "A")]),
        "wide.csv": "gloss" + "," * 20_000,
        "wide.ecv": f"<CV_RESOURCE><CONTROLLED_VOCABULARY>{entries}</CONTROLLED_VOCABULARY></CV_RESOURCE>",
    }
    for name, content in files.items():
        assert "1,000 columns" in preview_of(editor, name, content), name


@pytest.mark.parametrize("name", ["../out.srt", "a/../../out.srt", "..\\out.srt", "{}/out.srt"])
def test_zip_writes_nothing_outside_its_folder(tmp_path, name):
    with pytest.raises(FileError, match="leads out of it"):
        unzip(
            written(tmp_path / "a.zip", zipped({name.format(tmp_path): "text"})),
            tmp_path / "inside",
            Decoder(),
        )
    assert not list(tmp_path.rglob("out.srt"))


def test_zip_expands_no_further_than_it_says(editor, tmp_path, monkeypatch):
    monkeypatch.setattr("dictionary.formats.zips.MAX_TEXT", 1000)
    content = bytearray(zipped({"a.srt": " " * 1_000_000}))
    assert "far more than its own size" in preview_of(editor, "a.zip", bytes(content))
    size = content.index(b"PK\x01\x02") + 24
    content[size : size + 4] = (10).to_bytes(4, "little")
    with pytest.raises(FileError, match="cannot be unpacked"):
        unzip(written(tmp_path / "a.zip", bytes(content)), tmp_path / "inside", Decoder())
    assert (tmp_path / "inside" / "a.srt").stat().st_size <= 10
    # Python would expand these whole, whatever size they declare.
    for method in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        assert ".srt cannot be unpacked" in preview_of(editor, "a.zip", zipped({"a.srt": "text"}, method))


def test_huge_frames_and_playlists_are_refused(editor, demo, tmp_path):
    with av.open(tmp_path / "huge.mov", "w") as output:
        stream = output.add_stream("png", Fraction(1))
        stream.width, stream.height, stream.pix_fmt = 8000, 8000, "monob"
        output.mux([*stream.encode(av.VideoFrame(8000, 8000, "monob")), *stream.encode()])
    private = made_video(tmp_path / "private.ts")
    files = {
        "huge.mov": (tmp_path / "huge.mov").read_bytes(),
        "hls.mp4": f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{private}\n#EXT-X-ENDLIST\n",
        "hls.m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{private}\n#EXT-X-ENDLIST\n",
        "concat.avi": f"ffconcat version 1.0\nfile {private}\n",
    }
    for name, content in files.items():
        response = editor.post(
            f"{BENCH}signs/{demo.signs.first().pk}/video/", {"video": upload(name, content)}
        )
        cause = "16 million pixels" if name == "huge.mov" else "not a video"
        assert response.status_code == 400 and cause in response.json()["detail"], name
    assert not Video.objects.exists()


@pytest.mark.parametrize("depth", [1000, 4000, 200_000])
def test_deep_json_is_refused_everywhere(editor, demo, depth):
    Dictionary.objects.update(accepts_contributions=True)
    sign, deep = demo.signs.first(), "[" * depth + "]" * depth
    api = "/api/v1/dictionaries/demo/"
    takers = [
        *(f"{api}{end}/" for end in ("search", "transcribe", "sentence", f"signs/{sign.pk}/attempt")),
        *("/d/demo/results/", f"/d/demo/signs/{sign.pk}/attempt/"),
        f"{BENCH}references/{sign.references.get().pk}/landmarks/",
    ]
    for body in (
        deep,
        f'{{"signs": [{deep}]}}',
        f'{{"signs": [], "question": {deep}}}',
        f'{{"width": 1, "height": 1, "frames": [{{"t": 0, "pose": {deep}}}]}}',
    ):
        submission = {
            "kind": "recorded",
            "consent": "points",
            "sign-0": sign.pk,
            "clip-0": upload("clip", body),
        }
        responses = [editor.post(address, body, "application/json") for address in takers]
        for response in [*responses, editor.post("/d/demo/gifts/", submission)]:
            assert response.status_code in (400, 413) and response.json()["detail"]
    job = editor.post(f"{BENCH}videos/", {"uploads": upload("CAT.json", deep)}).url
    run_jobs()
    assert "CAT.json" in editor.get(job).text and demo.signs.get(gloss="CAT").references.count() == 1


@pytest.mark.parametrize(
    ("address", "kind", "length"),
    [
        ("/d/demo/gifts/", "multipart/form-data; boundary=a", 41_000_000),
        ("/d/demo/gifts/", "multipart/*; boundary=a", 41_000_000),
        ("/d/demo/chosen/", "application/x-www-form-urlencoded", MAX_BYTES + 1),
        ("/admin/login/", "application/x-www-form-urlencoded", MAX_BYTES + 1),
    ],
)
def test_large_body_is_refused_unread(client, db, address, kind, length):
    response = client.post(address, b"a", kind, CONTENT_LENGTH=str(length))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_nul_is_refused_wherever_it_comes(editor, client):
    responses = [
        editor.get("/d/demo/words/?q=a%00"),
        editor.get("/admin/dictionary/sign/a%00/change/"),
        editor.get("/admin/dictionary/sign/", QUERY_STRING="regions=a\0"),
        editor.post(f"{BENCH}signers/", {"signer": "a\0"}),
        client.get("/admin/", HTTP_COOKIE='sessionid="aaaaaaaa\\000"'),
    ]
    assert [(each.status_code, each.json()["code"]) for each in responses] == [(400, "parse_error")] * 5


def test_lexicon_in_more_languages_than_a_dictionary_lists_is_imported(demo, tmp_path):
    header = ",".join(f"meaning (fr-x{number})" for number in range(40))
    command("import_lexicon", written(tmp_path / "a.csv", f"gloss,{header}\nCAT{',chat' * 40}\n"))
    demo.refresh_from_db()
    demo.full_clean()
    assert len(demo.languages) > 20 and len(entries()["CAT"].senses[0]) == 40


@pytest.mark.parametrize("charset", ["utf-7", "hex"])
def test_request_cannot_choose_how_its_address_is_read(rf, charset):
    # In UTF-7 this is a NUL.
    environ = rf.get("/?q=%2BAAA-").environ | {"CONTENT_TYPE": f"text/plain; charset={charset}"}
    assert Handler.request_class(environ).GET["q"] == "+AAA-"


def test_nul_in_a_file_is_never_stored(editor, demo):
    subtitle = "1\n00:00:01,000 --> 00:00:02,000\n<v A\0>It is\0 a&#0; cat.\n"
    imported(editor, "corpus", upload("a.srt", subtitle))
    assert Wording.objects.get().text == "It is a\ufffd cat."


def test_huge_number_in_any_parameter_or_address_is_no_server_error(demo, tmp_path, monkeypatch):
    """Each route is asked once to learn which parameters it reads, and then with each of them huge."""
    build_site(demo, tmp_path)
    client, read, failed, tried = client_for("owner"), set(), [], set()
    lookup = QueryDict.__getitem__
    monkeypatch.setattr(QueryDict, "__getitem__", lambda self, name: read.add(name) or lookup(self, name))

    def ask(send, address, fields):
        with undone():
            response = send(address, fields)
        if response.status_code >= 500:
            failed.append((address[:80], list(fields), repr(response.exc_info[1])[:80]))
        return response.status_code

    # Django's own forms check the admin's other pages.
    for route in (each for each in routes() if "workbench" in each or not each.startswith("admin/")):
        found = addresses(route, "owner")
        address = next((each for each, pk in found.items() if pk == PUBLIC), next(iter(found)))
        for send in (client.get, client.post):
            read.clear()
            if ask(send, address, {}) == 405:
                continue
            for name in sorted(each for each in read if not each.startswith(("active", "passive", "shown"))):
                tried.add(name)
                for number in HUGE:
                    ask(send, address, {name: number})
            for number in HUGE if any(str(pk) in address for pk in IDS) else ():
                ask(send, address.replace(str(PUBLIC), number).replace(str(DRAFT), number), {})
    for number in [*HUGE, "word"]:
        ask(client.post, "/admin/dictionary/sign/", {"action": "publish", "_selected_action": number})
        ask(client.get, f"/admin/dictionary/sign/{number}/change/", {})
        for name in ("p", "id", "id__in", "published__exact"):
            ask(client.get, "/admin/dictionary/sign/", {name: number})
    assert failed == [] and tried >= {"page", "figure", "topic", "sign", "revert", "remove"}
