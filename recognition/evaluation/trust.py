"""Whether `confidence` and `match` can be believed."""

from collections.abc import Iterator

import numpy as np

from .. import non_signs, webcam
from ..confidence import Calibration
from .protocols import DRAWS, Protocols, Row
from .trial import Trial, run_trial

SMALL_DICTIONARY = 50
NON_SIGNS = 500


def calibration_error(confidences: list[float], right: list[bool]) -> float:
    """The gap between confidence and accuracy, over ten bins of confidence."""
    bins = (np.array(confidences) * 10).astype(int).clip(0, 9)
    return float(np.abs(np.bincount(bins, np.array(confidences) - np.array(right))).sum() / len(bins))


def row(name: str, calibration: Calibration, trials: list[Trial]) -> Row:
    sure = []
    matches = []
    right = []
    for trial in trials:
        right += (trial.ranks == 1).tolist()
        for usable, signness, ranking in zip(
            trial.queries.usable, trial.queries.signness, trial.rankings, strict=True
        ):
            sure.append(float(calibration.confidences(ranking.scores, signness)[0]) if usable else 0)
            matches.append(usable and calibration.is_match(ranking.scores[0], signness))
    shares = (f"{share * 100:.1f}" for share in (1 - np.mean(matches), np.mean(sure), np.mean(right)))
    return name, *shares, f"{calibration_error(sure, right):.3f}"


def confidence_table(protocols: Protocols) -> Iterator[Row]:
    calibration = protocols.encoder.calibration
    references = protocols.references
    queries = protocols.queries
    yield "Queries", "No match, %", "Mean confidence, %", "Top-1, %", "Calibration error"
    yield row("B", calibration, [run_trial(references, queries)])
    slow = run_trial(references, protocols.altered(webcam.low_frame_rate))
    yield row("B at 5 frames a second", calibration, [slow])

    rng = np.random.default_rng(0)
    subsets = [rng.permutation(np.unique(queries.glosses))[:SMALL_DICTIONARY] for _draw in range(DRAWS)]
    small = [(references.of_signs(subset), queries.of_signs(subset)) for subset in subsets]
    yield row(
        f"B in dictionaries of {SMALL_DICTIONARY} signs", calibration, [run_trial(*each) for each in small]
    )
    single = [run_trial(known.one_of_each(rng), asked) for known, asked in small]
    yield row("The same, with one clip a sign", calibration, single)

    for name, kind in non_signs.KINDS.items():
        trial = run_trial(references, protocols.altered(kind, protocols.examples[:NON_SIGNS]))
        yield *row(name.capitalize(), calibration, [trial])[:3], "", ""
