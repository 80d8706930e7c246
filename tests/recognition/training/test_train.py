from dataclasses import replace

import numpy as np
import pytest

from recognition.encoder import shipped_encoder
from recognition.form.asl_lex import AslLex
from recognition.formats.packs import LabelledClip
from recognition.training.config import DESCRIBING
from recognition.trimming import traced

from ...support.clips import SIGNS, made_clip


def test_stopped_run_resumes_to_the_same_weights(torch, tmp_path):
    from recognition.training.config import TrainConfig
    from recognition.training.dataset import TrainingSet
    from recognition.training.train import TrainingError
    from recognition.training.train_encoder import fit_encoder

    examples = [LabelledClip(gloss, made_clip(gloss, take)) for gloss in SIGNS for take in range(2)]
    config = TrainConfig(epochs=3, batch=12)

    def stop(line):
        raise InterruptedError

    whole = fit_encoder(TrainingSet(examples, config), tmp_path / "whole.pt", print)
    with pytest.raises(InterruptedError):
        fit_encoder(TrainingSet(examples, config), tmp_path / "stopped.pt", stop)
    lines = []
    resumed = fit_encoder(TrainingSet(examples, config), tmp_path / "stopped.pt", lines.append)
    assert lines[0] == "Resuming after epoch 1"
    assert torch.equal(whole.embed.weight, resumed.embed.weight)
    with pytest.raises(TrainingError, match="other data or settings"):
        fit_encoder(TrainingSet(examples, replace(config, seed=1)), tmp_path / "stopped.pt", print)


def test_network_in_training_is_the_encoder_in_serving(torch):
    from recognition.features import even_steps, features
    from recognition.training.export import network_of

    traces = np.stack([traced(made_clip(gloss)) for gloss in SIGNS])
    with torch.no_grad():
        vectors, _signness = network_of(shipped_encoder())(
            *map(torch.from_numpy, features(even_steps(traces)))
        )
    np.testing.assert_allclose(vectors, shipped_encoder().embed(traces).vectors, atol=1e-4)


def test_describer_learns_the_handshapes_of_its_clips(torch, wlasl, files):
    from recognition.features import even_steps, features, right_handed
    from recognition.training.describer_network import OUTPUTS
    from recognition.training.train_describer import fit_describer, targets_of

    lexicon = AslLex(files / "asl-lex.csv")
    examples = [each for each in wlasl if each.split == "train" and lexicon.only(each.gloss)][:100]
    network = fit_describer(examples, lexicon, replace(DESCRIBING, epochs=10, batch=16), print)
    traces = np.stack([right_handed(traced(each.clip)) for each in examples])
    logits = network(*map(torch.from_numpy, features(even_steps(traces))))
    head = OUTPUTS.index("handshape")
    coded = np.array([targets_of(lexicon.only(each.gloss))[head] for each in examples])
    always_the_commonest = np.unique(coded, return_counts=True)[1].max() / len(coded)
    assert (logits[head].argmax(1).numpy() == coded).mean() > 2 * always_the_commonest
