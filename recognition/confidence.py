"""From similarity scores to chances that a user can trust."""

from dataclasses import dataclass

import numpy as np

from .landmarks import Floats


@dataclass(frozen=True)
class Calibration:
    """Fitted on held-out signers, and stored in the encoder's file."""

    sharpness: float = 15.0
    # The score of "none of these", which keeps a poor best score from seeming sure in a small dictionary.
    background: float = 0.3
    lowest_score: float = 0.2
    lowest_signness: float = 0.0

    def confidences(self, scores: Floats, signness: float) -> Floats:
        odds = np.exp(self.sharpness * (scores - np.float32(self.background)))
        is_sign = 1 / (1 + np.exp(min(self.lowest_signness - signness, 30) * 2))
        return odds / (1 + odds.sum()) * np.float32(is_sign)

    def is_match(self, best_score: float, signness: float) -> bool:
        return best_score >= self.lowest_score and signness >= self.lowest_signness
