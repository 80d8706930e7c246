"""Any input gives a result or one of our own errors. The examples are seeded, in `conftest.py`."""

import io
import re
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeader, PoseHeaderComponent, PoseHeaderDimensions
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from corpus.importing.importer import CorpusImporter
from dictionary.formats.encodings import Decoder
from dictionary.formats.files import FileError
from dictionary.formats.zips import unzip
from dictionary.importing.running import apply_import
from dictionary.jobs.report import JobReport
from dictionary.lexicon_files.importer import LexiconImporter
from dictionary.lexicon_files.reader import read_lexicon
from dictionary.search.by_word import MAX_QUERY
from dictionary.text import plain_text, tidy
from learning.models import WordList
from recognition.cleaning import clean
from recognition.clip import ClipError, parse_clip, write_clip
from recognition.form.transcription import TranscriptionError, read_transcription, transcribe
from recognition.formats.pose import BODY, read_pose
from signary.handler import Handler
from tests.support.clips import as_json, made_clip
from tests.support.driving import written
from tests.support.walking import undone

from .test_limits import workbook, zipped

FORM = "2W 1e.d.ch.1.m.st>1e.d.ch.0.m.re 1234et.u.ch.1.m.no>1234et.u.ch.1.m.on"
LEXICONS = {
    "a.csv": "gloss,ID,senses (fr),published,synonyms,relations,region,Signary form,handshape,notes,Origin\n"
    f'CAT,7,"1. chat, minou | 2. matou",yes,DOG,variant:DOG,North,{FORM},1,A note,Old\nNEW,8,neuf,no\n',
    "a.ecv": '<CV_RESOURCE><CONTROLLED_VOCABULARY CV_ID="v"><CV_ENTRY_ML CVE_ID="7" EXT_REF="e">'
    '<CVE_VALUE LANG_REF="fra" DESCRIPTION="chat, minou">CAT</CVE_VALUE></CV_ENTRY_ML>'
    '<CV_ENTRY_ML><CVE_VALUE LANG_REF="fra">NEW</CVE_VALUE></CV_ENTRY_ML></CONTROLLED_VOCABULARY>'
    '<EXTERNAL_REF EXT_REF_ID="e" VALUE="page"/></CV_RESOURCE>',
}
CORPORA = {
    "a.eaf": '<ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR MEDIA_URL="a.mp4" TIME_ORIGIN="5"/></HEADER>'
    '<TIME_ORDER><TIME_SLOT TIME_SLOT_ID="1" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="2"/>'
    '<TIME_SLOT TIME_SLOT_ID="3" TIME_VALUE="900"/></TIME_ORDER><TIER TIER_ID="Gloss" PARTICIPANT="S1">'
    '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a" TIME_SLOT_REF1="1" TIME_SLOT_REF2="2" CVE_REF="7">'
    "<ANNOTATION_VALUE>CAT</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
    '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="b" TIME_SLOT_REF1="2" TIME_SLOT_REF2="3">'
    "<ANNOTATION_VALUE>NEW</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>"
    '<TIER TIER_ID="Translation" PARENT_REF="Gloss" LANG_REF="fra"><ANNOTATION>'
    '<REF_ANNOTATION ANNOTATION_ID="c" ANNOTATION_REF="a"><ANNOTATION_VALUE>Un chat</ANNOTATION_VALUE>'
    "</REF_ANNOTATION></ANNOTATION></TIER></ANNOTATION_DOCUMENT>",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nThe <i>cat</i> &#233; it.\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\nNo.\n",
    "a.vtt": "WEBVTT\n\nNOTE a\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v Ann>CAT\n\n"
    "00:03.000 --> 00:04.000\nNEW\n",
    "a.csv": "video,start,end,signs,French,signer,source\na.mp4,0:01.5,3,CAT;NEW,Un chat,S1,Us\n"
    "a.mp4,4,5,DOG,Oui,S1,\n",
}
AWKWARD = st.sampled_from(
    [
        *("", " ", "\n", "\0", "\\", '"', ",", "|", "(", "<", "-", "..", "/", "-->", "%00", "&#0;"),
        *("0", "1", "a", "-1", "99", "nan", "1e999", "2147483646", "9" * 30, "9" * 5000, "x" * 300),
        *("²", "٣", "İ", "ß" * 150, "\ufdfa" * 150, "\u0301", "\u2028", "\ufeff", "🤟"),
    ]
) | st.text(max_size=4)
with_database = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)


@st.composite
def reworded(draw, text):
    """A good file with a few words or marks replaced: random text never gets past the first line."""
    parts = re.findall(r"\w+|\W", text)
    # Damaged tags only test the XML library.
    places = [
        place
        for place, part in enumerate(parts)
        if not text.startswith("<") or (part[0].isalnum() and parts[place - 1] in '">')
    ]
    for place in draw(st.lists(st.sampled_from(places), min_size=1, max_size=3)):
        parts[place] = draw(AWKWARD)
    return "".join(parts)


@st.composite
def damaged(draw, content):
    content = bytearray(content)
    for place in draw(st.lists(st.sampled_from(range(len(content))), min_size=1, max_size=4)):
        content[place] = draw(st.sampled_from([0, 1, 12, 14, 127, 128, 255]))
    return bytes(content[: draw(st.sampled_from([None, None, None, -1, len(content) // 2]))])


def import_file(importer_class, demo, path):
    """With the first answer to each question."""
    importer = importer_class(demo, importer_class.choices_class(), JobReport(), path.parent / "scratch")
    importer.read([path])
    importer.make_plan()
    for question in importer.plan.questions:
        question.answer = question.options[0][0]
    apply_import(importer, demo.jobs.create(kind=importer.kind, state="running"))
    return importer.report


import_table = partial(import_file, LexiconImporter)
import_corpus = partial(import_file, CorpusImporter)


@pytest.mark.parametrize(
    ("load", "name", "good"),
    [(import_table, *each) for each in LEXICONS.items()]
    + [(import_corpus, *each) for each in CORPORA.items()],
    ids=["lexicon table", "ECV", "ELAN", "SRT", "WebVTT", "sentence table"],
)
def test_text_file_is_imported_or_refused(demo, tmp_path, load, name, good):
    with undone():
        assert not load(demo, written(tmp_path / name, good)).refused

    @with_database
    @given(reworded(good))
    @example(good.replace("233", "9" * 5000))
    def check(text):
        demo.refresh_from_db()
        with undone(), suppress(FileError):
            load(demo, written(tmp_path / name, text))

    check()


@settings(max_examples=30)
@given(damaged(workbook([(2, "A", "CAT")])))
def test_workbook_is_read_or_refused(content):
    with tempfile.TemporaryDirectory() as folder, suppress(FileError):
        read_lexicon(written(Path(folder, "a.xlsx"), content), Decoder())


@settings(max_examples=150)
@given(damaged(zipped({"é/a": "text " * 9, "b": ""})))
def test_zip_is_unpacked_or_refused(content):
    with tempfile.TemporaryDirectory() as folder, suppress(FileError):
        unzip(written(Path(folder, "a.zip"), content), Path(folder, "inside"), Decoder())


def pose_file():
    hand, points = [str(n) for n in range(21)], made_clip(fps=2, rest=0).points * (640, 480, 1)
    names = [name for name in BODY if "_" in name]
    components = [
        PoseHeaderComponent(name, each, [], [], "XYZC")
        for name, each in (("POSE_LANDMARKS", names), ("RIGHT_HAND_LANDMARKS", hand))
    ]
    data = points[:, None, [*map(BODY.get, names), *range(44, 65)]].astype(np.float32)
    header = PoseHeader(0.2, PoseHeaderDimensions(640, 480, 0), components)
    Pose(header, NumPyPoseBody(10, data, np.ones(data.shape[:-1], np.float32))).write(content := io.BytesIO())
    return content.getvalue()


def test_pose_file_is_read_or_refused(tmp_path):
    assert len(read_pose(written(tmp_path / "a.pose", pose_file())).points) == 2

    @settings(max_examples=100)
    @given(damaged(pose_file()))
    def check(content):
        with suppress(ClipError):
            clean(read_pose(written(tmp_path / "a.pose", content)))

    check()


@given(reworded(write_clip(made_clip(fps=4, rest=0)).decode()))
def test_clip_is_cleaned_or_refused(text):
    with suppress(ClipError):
        clean(parse_clip(text.encode()))


@given(reworded(FORM))
def test_transcription_is_refused_or_survives_writing(text):
    with suppress(TranscriptionError):
        form = read_transcription(text)
        assert not form or read_transcription(transcribe(form)) == form


TYPED = st.lists(AWKWARD, max_size=3).map("".join)


def test_list_takes_any_name_without_a_nul(client, demo):
    address = f"/d/demo/signs/{demo.signs.first().pk}/keep/"

    @with_database
    @given(TYPED)
    @example("a\0")
    @example(" \n")
    @example("x" * 300)
    def check(text):
        with undone():
            status = client.post(address, {"name": text}).status_code
            names = list(WordList.objects.values_list("name", flat=True))
        if "\0" in text:
            assert (status, names) == (400, [])
        else:
            assert (status, names) == (302, [tidy(plain_text(text))[:80] or "My signs"])

    check()


def test_any_typed_word_is_searched_or_refused_for_its_own_cause(client, demo):
    @with_database
    @given(TYPED)
    @example("a\0")
    @example(" \n")
    @example("x" * MAX_QUERY)
    @example("x" * (MAX_QUERY + 1))
    def check(text):
        status = client.get("/d/demo/words/", {"q": text}).status_code
        if "\0" in text or len(plain_text(text)) > MAX_QUERY:
            assert status == 400
        elif plain_text(text):
            assert status == 200
        else:
            assert status == 302

    check()


def test_any_unknown_list_has_no_sheet(client, demo):
    @with_database
    @given(TYPED)
    @example("a\0")
    def check(text):
        assert client.get("/d/demo/sheet/", {"list": text}).status_code == (400 if "\0" in text else 404)

    check()


@pytest.fixture
def api(demo):
    # As Django's own client does: these would close the connection that holds the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", Handler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_api_answers_as_its_schema_says(api, demo):
    checks = [
        not_a_server_error,
        status_code_conformance,
        content_type_conformance,
        response_schema_conformance,
    ]
    sign, clip, answered = demo.signs.first().pk, as_json(made_clip(fps=10)), set()
    operations = [each.ok() for each in api.get_all_operations() if "schema" not in each.ok().path]

    def fuzz(operation):
        # Generated names would all be unknown, and generated clips would all have no hands.
        known = {"slug": "demo", "id": sign}
        path = {name: known[name] for name in re.findall(r"{(\w+)}", operation.path)}
        body = {"signs": [sign]} if "sentence" in operation.path else clip
        good = {"body": body, "media_type": "application/json"} if operation.method == "post" else {}
        cases = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=10, suppress_health_check=list(HealthCheck))
        @given(st.one_of(cases), st.sampled_from(["body", "query", "path"]))
        @example(operation.Case(path_parameters=path, **good), "query")
        def check(case, kept):
            if kept != "path":
                case.path_parameters = path
            if kept == "query" and good:
                case.body, case.media_type = good["body"], good["media_type"]
            if case.call_and_validate(checks=checks).status_code == 200:
                answered.add(case.operation.label)

        check()

    for operation in operations:
        fuzz(operation)
    assert answered == {each.label for each in operations} and len(answered) >= 10
