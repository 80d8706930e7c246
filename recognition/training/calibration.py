"""Fitting an encoder's confidence to signers that it has not seen."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from .. import webcam
from ..confidence import Calibration
from ..encoder import Encoder
from ..evaluation.trial import Encoded, Trial, encode, run_trial
from ..evaluation.trust import SMALL_DICTIONARY
from ..formats.packs import LabelledClip

ABSENT_SHARE = 0.1
# The shares of real signs that may be told "no match", for each of the two reasons.
TOO_UNLIKE_SIGNING = 0.015
TOO_FAR_FROM_ALL = 0.015


def calibrate(
    encoder: Encoder, known: Sequence[LabelledClip], held_out: Sequence[LabelledClip]
) -> Calibration:
    rng = np.random.default_rng(0)
    references = encode(encoder, known)
    at_home = [webcam.at_home(example.clip, rng) for example in held_out]
    queries = encode(encoder, [*held_out, *held_out], [*(example.clip for example in held_out), *at_home])
    queries = queries[queries.usable].of_signs(references.glosses)
    whole = run_trial(references, queries)
    small = [small_trial(references, queries, rng, one_each=draw % 2 == 1) for draw in range(10)]

    def surprise(parameters: np.ndarray) -> float:
        sharpness, background = parameters
        total = 0.0
        for trial in [whole, *small]:
            scores = np.stack([ranking.scores for ranking in trial.rankings])
            logits = sharpness * np.pad(scores - background, [(0, 0), (0, 1)])
            # Scored as the user meets it: is the first result the sign, or not?
            sure = np.exp(logits[:, 0] - logsumexp(logits, 1)).clip(1e-4, 1 - 1e-4)
            total -= np.log(np.where(trial.ranks == 1, sure, 1 - sure)).sum()
        return total

    start = Calibration()
    sharpness, background = minimize(surprise, [start.sharpness, start.background], method="Nelder-Mead").x
    best_scores = [
        ranking.scores[0]
        for trial in small
        for ranking, gloss in zip(trial.rankings, trial.queries.glosses, strict=True)
        if gloss in trial.glosses
    ]
    return Calibration(
        float(sharpness),
        float(background),
        float(np.quantile(best_scores, TOO_FAR_FROM_ALL)),
        float(np.quantile(queries.signness, TOO_UNLIKE_SIGNING)),
    )


def small_trial(references: Encoded, queries: Encoded, rng: np.random.Generator, *, one_each: bool) -> Trial:
    glosses = rng.permutation(np.unique(queries.glosses))[:SMALL_DICTIONARY]
    # People also look for signs that a small dictionary lacks.
    present = glosses[: max(round(len(glosses) * (1 - ABSENT_SHARE)), 1)]
    known = references.of_signs(present)
    return run_trial(known.one_of_each(rng) if one_each else known, queries.of_signs(glosses))
