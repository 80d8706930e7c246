"""What a linguist wants to know of a dictionary's recognition."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .trial import Encoded, run_trial

REFERENCE_BANDS = [(1, 1), (2, 2), (3, 4), (5, 8), (9, 16), (17, 32), (33, None)]


@dataclass(frozen=True)
class Share:
    """Accuracy in percent on some of the queries."""

    name: str
    queries: int
    top_1: float
    top_10: float


@dataclass(frozen=True)
class EvaluationReport:
    queries: int
    signs: int
    top: dict[int, float]
    mean_reciprocal_rank: float
    macro_precision: float
    macro_recall: float
    by_signer: list[Share]
    by_references: list[Share]
    confusions: list[tuple[str, str, int]]  # signed, found, how often


def band_name(low: int, high: int | None) -> str:
    if high is None:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"


def report_on(folds: list[tuple[Encoded, Encoded]]) -> EvaluationReport:
    """Each fold is some references, and the queries to search them with."""
    trials = [run_trial(references, queries) for references, queries in folds]
    ranks = np.concatenate([trial.ranks for trial in trials])
    answers = np.concatenate([trial.answers() for trial in trials])
    signed = np.concatenate([queries.glosses for _references, queries in folds])
    signers = np.concatenate([queries.signers for _references, queries in folds])
    counts = [(Counter(references.glosses), queries) for references, queries in folds]
    references_per_sign = np.array([count[gloss] for count, queries in counts for gloss in queries.glosses])

    def share(name: str, rows: np.ndarray) -> Share:
        return Share(name, int(rows.sum()), *(float((ranks[rows] <= k).mean() * 100) for k in (1, 10)))

    bands = {
        band_name(low, high): (references_per_sign >= low) & (references_per_sign <= (high or np.inf))
        for low, high in REFERENCE_BANDS
    }
    asked = Counter(signed)
    given = Counter(answers)
    right = Counter(signed[ranks == 1])
    wrong = Counter(
        pair for pair in zip(signed.tolist(), answers.tolist(), strict=True) if pair[1] not in (pair[0], "")
    )
    return EvaluationReport(
        queries=len(ranks),
        signs=len({gloss for trial in trials for gloss in trial.glosses}),
        top={k: float((ranks <= k).mean() * 100) for k in (1, 3, 5, 10)},
        mean_reciprocal_rank=float((1 / ranks).mean()),
        macro_precision=float(np.mean([right[gloss] / max(given[gloss], 1) for gloss in asked]) * 100),
        macro_recall=float(np.mean([right[gloss] / asked[gloss] for gloss in asked]) * 100),
        by_signer=[share(signer, signers == signer) for signer in sorted(set(signers.tolist()) - {""})],
        by_references=[share(name, rows) for name, rows in bands.items() if rows.any()],
        confusions=[(*pair, count) for pair, count in wrong.most_common(20)],
    )
