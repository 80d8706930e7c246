"""The shipped encoder on real landmarks. The floors only catch a broken pipeline."""

import subprocess
import sys

import numpy as np
import pytest

from recognition import non_signs, webcam
from recognition.encoder import SHIPPED, shipped_encoder
from recognition.evaluation.trial import encode, run_trial
from recognition.trimming import traced
from tests.support.clips import SIGNS, made_clip


def test_shipped_encoder_is_small():
    assert SHIPPED.stat().st_size <= 8_000_000


def test_serving_imports_no_training_library():
    code = "import signary.wsgi, signary.urls, sys; print({'torch', 'onnx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_runtime_keeps_no_telemetry(tmp_path):
    code = "from recognition.encoder import shipped_encoder; shipped_encoder()"
    subprocess.run([sys.executable, "-c", code], env={"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []


def test_vector_does_not_depend_on_its_batch():
    traces = np.stack([traced(made_clip(gloss, take)) for gloss in SIGNS for take in range(3)])
    alone = [shipped_encoder().embed(each[None]).vectors[0] for each in traces]
    np.testing.assert_allclose(shipped_encoder().embed(traces).vectors, alone, atol=1e-4)


def test_left_handed_signer_gets_the_same_vector(wlasl):
    examples = wlasl[:100]
    mirrored = encode(shipped_encoder(), examples, (webcam.left_handed(each.clip, None) for each in examples))
    assert np.median((encode(shipped_encoder(), examples).vectors * mirrored.vectors).sum(1)) > 0.999


@pytest.mark.parametrize("change", [lambda clip, rng: clip, webcam.low_frame_rate, webcam.losing_hands])
def test_another_language_is_found_from_one_clip_a_sign(include50, change):
    references = list({each.gloss: each for each in include50 if each.split == "train"}.values())
    queries, rng = [each for each in include50 if each.split == "test"], np.random.default_rng(0)
    asked = encode(shipped_encoder(), queries, (change(each.clip, rng) for each in queries))
    assert run_trial(encode(shipped_encoder(), references), asked).top(10) > 88


def test_signs_are_told_from_non_signs(wlasl):
    encoder, rng = shipped_encoder(), np.random.default_rng(0)
    examples = [each for each in wlasl if each.split == "test"][:200]
    others = encode(encoder, examples, (non_signs.non_sign(each.clip, rng) for each in examples))
    assert (encode(encoder, examples).signness >= encoder.calibration.lowest_signness).mean() > 0.93
    assert (others.signness >= encoder.calibration.lowest_signness).mean() < 0.15
