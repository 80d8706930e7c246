import re
from io import StringIO

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command

from dictionary.models import Dictionary, Reference, TunedEncoder
from dictionary.references import indexing
from dictionary.references.encoders import encoder_of
from recognition.encoder import shipped_encoder
from tests.support.clips import SIGNS, found_glosses, made_clip, search, write_folder


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def two_signers(demo, tmp_path):
    Reference.objects.update(signer="first")
    more = write_folder(tmp_path / "more", {f"{gloss}.json": made_clip(gloss, 1) for gloss in SIGNS})
    run("import_signs", more, "--dictionary", "demo", "--signer", "second")
    demo.refresh_from_db()
    return demo


def test_tuning_that_is_no_better_changes_nothing(torch, two_signers):
    output = run("train", "--dictionary", "demo", "--epochs", "1")
    assert "12 clips of signers left out" in output
    assert "no better" in output
    assert not TunedEncoder.objects.exists()


def poor_model():
    """The shipped encoder, blind in all but two of its outputs."""
    import onnx

    model = onnx.load_from_string(shipped_encoder().model)
    weights = next(each for each in model.graph.initializer if each.name == "whitening.weight")
    blinded = onnx.numpy_helper.to_array(weights).copy()
    blinded[2:] = 0
    weights.raw_data = blinded.tobytes()
    return model.SerializeToString()


def test_better_tuning_is_used_without_a_gap_and_can_be_undone(
    torch, client, db, include50, tmp_path, monkeypatch
):
    rows = [each for each in include50 if each.split == "train"][::4]
    files = {f"{each.gloss}/{number}.json": each.clip for number, each in enumerate(rows)}
    run("import_signs", write_folder(tmp_path, files), "--dictionary", "isl")
    dictionary = Dictionary.objects.get()
    poor = TunedEncoder.objects.create(dictionary=dictionary, file=ContentFile(poor_model(), "poor.onnx"))
    indexing.activate(dictionary, poor)
    clip = next(each.clip for each in include50 if each.split == "test")
    before, during = search(client, clip, "isl").json(), []
    embed_missing = indexing.embed_missing

    def embed_then_search(dictionary, encoder):
        count = embed_missing(dictionary, encoder)
        if count:
            dictionary.revise()
            during.append(search(client, clip, "isl").json())
        return count

    monkeypatch.setattr(indexing, "embed_missing", embed_then_search)
    assert "now in use" in run("train", "--dictionary", "isl", "--epochs", "2")
    tuned = TunedEncoder.objects.get(replaced=poor)
    assert during == [before]
    assert (
        client.get("/api/v1/dictionaries/isl/").json()["encoder"]
        == encoder_of(tuned.dictionary).id
        != shipped_encoder().id
    )
    assert search(client, clip, "isl").json() != before
    assert len(found_glosses(search(client, clip, "isl"))) == 10
    searches = re.match(r"\d+", run("evaluate", "--dictionary", "isl", "--out", tmp_path / "report.html"))
    assert int(searches[0]) == len(files) - len(tuned.trained_on)

    run("train", "--dictionary", "isl", "--undo")
    assert search(client, clip, "isl").json() == before


def test_one_clip_a_sign_is_too_few_to_evaluate(demo):
    with pytest.raises(CommandError, match="two or more"):
        run("evaluate", "--dictionary", "demo")


def test_report_has_every_part(two_signers, tmp_path):
    assert "24 searches among 12 signs: top-1 100.0%" in run(
        "evaluate", "--dictionary", "demo", "--out", tmp_path / "report.html"
    )
    report = (tmp_path / "report.html").read_text()
    assert all(
        part in report
        for part in ["MRR", "Macro precision", "Macro recall", "<svg", "<td>second</td>", "confused"]
    )


def test_pack_is_evaluated_on_its_own_split(db, shared_data, tmp_path):
    pack = shared_data / "landmarks" / "include50"
    assert "192 searches among 50 signs" in run("evaluate", "--pack", pack, "--out", tmp_path / "report.html")
    with pytest.raises(CommandError, match="not a landmark pack"):
        run("evaluate", "--pack", tmp_path)
