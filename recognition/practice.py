"""Judging an attempt at a known sign, and finding the one thing to fix."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .encoder import Encoder
from .features import AS_RIGHT_HAND, palm_axes, right_handed, right_lead
from .figures.body import on_standard_body
from .figures.dtw import aligned, frame_costs
from .index import sign_scores
from .landmarks import MIDDLE_KNUCKLE, WRIST, WRISTS, Floats
from .motion import Motion, frames_at, hands_of, length, mirrored
from .trimming import TRACE_FRAMES, trace

PARAMETERS = ("handshape", "place", "movement", "orientation")
# The similarity that under 2% of attempts at other signs reach, with one reference and with several.
PASS_ALONE = 0.25
PASS_AMONG = 0.285
PASS_MARK = 0.6
PERFECT = 0.85
CORE = slice(5, TRACE_FRAMES - 5)  # without the hands' rise and fall
# A logit for each parameter against "nothing is wrong", fitted to altered clips of validation signers:
# the weights of the encoder's gain and of the measured difference's root, and the offset.
EVIDENCE = np.array([(12.9, 20.4, -9.6), (15.2, 6.8, -4.7), (18.3, 6.3, -5.7), (14.4, 7.3, -6.0)])
PASSED_DOUBT = -0.75


class Hands(NamedTuple):
    """A trace's hands taken apart, the left as a mirrored right: each is (frames, 2, ...)."""

    handshape: Floats  # the points, in the palm's own axes
    place: Floats
    movement: Floats  # from the place
    orientation: Floats

    @classmethod
    def of(cls, points: Floats) -> "Hands":
        hands = filled(hands_of(points)) * AS_RIGHT_HAND
        centres = hands[..., MIDDLE_KNUCKLE, None, :]
        axes = palm_axes(hands)
        place = np.broadcast_to(centres[CORE].mean(0), centres.shape)
        return cls((hands - centres) @ axes, place, centres - place, axes)

    def points(self) -> Floats:
        hands = (
            self.handshape @ self.orientation.swapaxes(-1, -2) + self.place + self.movement
        ) * AS_RIGHT_HAND
        hands[..., 2] -= hands[..., WRIST, None, 2]
        return hands


def filled(hands: Floats) -> Floats:
    """A hand that is out of sight for a while stays where it was last seen."""
    hands = hands.copy()
    for side in range(2):
        if (seen := np.flatnonzero(~np.isnan(hands[:, side, WRIST, 0]))).size:
            hands[:, side] = hands[seen[np.abs(np.arange(len(hands))[:, None] - seen).argmin(1)], side]
    return hands


@dataclass(frozen=True)
class Comparison:
    """Both on the standard body, frame for frame, with the learner's own leading hand."""

    attempt: Floats
    model: Floats
    clues: Floats  # (parameters, 3), as `EVIDENCE` weighs them

    def to_fix(self, *, passed: bool) -> str | None:
        """An attempt that fails always gets something to work on."""
        evidence = (self.clues * EVIDENCE).sum(1)
        return PARAMETERS[evidence.argmax()] if evidence.max() > PASSED_DOUBT or not passed else None


def verdict(vector: Floats, references: Floats) -> tuple[bool, float]:
    """Whether it passes, and a score from 0 to 1."""
    similarity = float(sign_scores(vector[None], references)[0])
    line = PASS_ALONE if len(references) == 1 else PASS_AMONG
    return similarity >= line, float(np.interp(similarity, [0, line, PERFECT], [0, PASS_MARK, 1]))


def compare(encoder: Encoder, attempt_trace: Floats, figure: Motion, references: Floats) -> Comparison:
    """Each parameter in turn is replaced by the model's. The encoder, which knows how much signers may
    differ, says which helps most."""
    is_left_handed = right_lead(attempt_trace[None])[0] < 0
    attempt = on_standard_body(right_handed(attempt_trace))
    model = right_handed(trace(figure))
    # Where both hands are busy, either may be taken for the leading one.
    models = np.stack([model, mirrored(model)])
    costs, paths = aligned(frame_costs(attempt[None], models)[0])
    view = int(costs[1] < costs[0] - 0.1 and abs(right_lead(model[None])[0]) < 0.3)
    even = np.arange(TRACE_FRAMES)
    model = frames_at(models[view], ((paths[view] + even) / 2).astype(np.float32))

    own = Hands.of(attempt)
    wanted = Hands.of(model)
    corrected = np.stack([attempt] * (1 + len(PARAMETERS)))
    for points, name in zip(corrected[1:], PARAMETERS, strict=True):
        hands = hands_of(points)
        better = own._replace(**{name: getattr(wanted, name)}).points()
        np.copyto(hands, better, where=~np.isnan(hands + better))
        points[:, WRISTS] = hands[:, :, WRIST]
    scores = sign_scores(encoder.embed(corrected).vectors, references)
    shared = ~np.isnan(hands_of(attempt + model)[CORE, :, WRIST, 0])
    clues = np.stack(
        [scores[1:] - scores[0], np.sqrt(differences(own, wanted, shared.mean(0))), np.ones(len(PARAMETERS))],
        1,
    )
    return Comparison(
        mirrored(attempt) if is_left_handed else attempt, mirrored(model) if is_left_handed else model, clues
    )


def differences(own: Hands, wanted: Hands, shares: Floats) -> Floats:
    """For each parameter, over the two hands by how much of the time both signers show each."""
    paths = [np.nan_to_num(each.movement[CORE, :, 0, :2]) for each in (own, wanted)]
    by_hand = [
        np.median(length(own.handshape - wanted.handshape)[CORE].mean(-1), 0),
        length((own.place - wanted.place)[0, :, 0, :2]),
        length(paths[0] - paths[1]).mean(0) + 2 * np.abs(paths[0].std(0) - paths[1].std(0)).sum(-1),
        np.median(1 - (own.orientation * wanted.orientation)[CORE].sum((-1, -2)) / 3, 0),
    ]
    return np.nan_to_num(by_hand).clip(0) @ shares / (shares.sum() + 1e-6)
