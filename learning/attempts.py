"""An attempt at a sign: its verdict, and the two figures that show what to fix."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dictionary.display.figure import Track, draw, path, view_box
from dictionary.models import Dictionary, Reference
from dictionary.search.by_sign import recogniser_of
from recognition.cleaning import clean
from recognition.clip import Clip, ClipError
from recognition.features import right_handed, right_lead
from recognition.index import CLOSEST
from recognition.landmarks import MIDDLE_KNUCKLE, WRIST, Floats
from recognition.motion import Motion, hands_of, unit
from recognition.practice import CORE, Comparison, compare, filled, verdict
from recognition.storage import motion_from_bytes
from recognition.trimming import trace, trace_seconds

CIRCLE = np.stack([np.cos(turn := np.linspace(0, 2 * np.pi, 17)), np.sin(turn)], 1)


@dataclass(frozen=True)
class Attempt:
    passed: bool
    score: float
    feedback: str | None
    comparison: Comparison | None  # None where the sign has no figure
    seconds: float


def judge(dictionary: Dictionary, signs: list[int], clip: Clip) -> Attempt:
    """Against whichever of the signs, and of its references, the learner came closest to."""
    motion = clean(clip)
    recogniser = recogniser_of(dictionary)
    attempt = trace(motion)
    index = recogniser.index
    vector = recogniser.encoder.embed(attempt[None]).vectors[0]
    known = [rows for rows in map(index.rows_of, signs) if rows.stop]
    if not known:
        raise ClipError("no_reference", "This sign has no tracked reference to compare with.")
    rows = max(known, key=lambda each: verdict(vector, index.unit_vectors(each))[1])
    references = index.unit_vectors(rows)
    passed, score = verdict(vector, references)
    closest = index.references[rows][np.argsort(-references @ vector)[:CLOSEST]].tolist()
    figures = dict(Reference.objects.filter(pk__in=closest).values_list("pk", "figure"))
    figure = next((motion_from_bytes(stored) for pk in closest if (stored := figures.get(pk))), None)
    comparison = compare(recogniser.encoder, attempt, figure, references) if figure else None
    return Attempt(
        passed,
        round(score, 2),
        comparison.to_fix(passed=passed) if comparison else None,
        comparison,
        trace_seconds(motion),
    )


def side_by_side(attempt: Attempt) -> dict[str, Any]:
    if not attempt.comparison:
        return {}
    own = attempt.comparison.attempt
    model = attempt.comparison.model
    fps = len(own) / float(np.clip(1.5 * attempt.seconds, 1.2, 3))
    view = view_box(np.concatenate([own, model]))
    side = int(right_lead(model[None])[0] >= 0)
    return {
        name: draw(Motion(fps, points), name, view=view, marks=marks_for(points, attempt.feedback, side))
        for name, points in (("own", own), ("model", model))
    }


def marks_for(points: Floats, parameter: str | None, side: int) -> list[Track]:
    hand = filled(hands_of(points))[:, side, :, :2]
    if parameter is None or np.isnan(hand).any():
        return []
    centres = hand[:, MIDDLE_KNUCKLE]

    def fixed(line: Floats) -> Track:
        return path(np.broadcast_to(line, (len(points), *line.shape)))

    if parameter == "handshape":
        return [path(centres[:, None] + 0.36 * CIRCLE)]
    if parameter == "place":
        return [fixed(centres[CORE].mean(0) + radius * CIRCLE) for radius in (0.05, 0.22)]
    if parameter == "movement":
        return [fixed(centres[CORE]), path(centres[:, None] + 0.04 * CIRCLE)]
    along = unit(centres - hand[:, WRIST])
    tip = centres + 0.5 * along
    across = along[:, ::-1] * (0.09, -0.09)
    return [
        path(
            np.stack([hand[:, WRIST], tip, tip - 0.14 * along + across, tip, tip - 0.14 * along - across], 1)
        )
    ]


def ghost_of(figure: Motion) -> dict[str, Any]:
    """For the browser: right-handed, in shoulder widths, with null for a hand that is out of sight."""
    hands = hands_of(right_handed(figure.points))[..., :2].astype(float).round(2)
    return {
        "fps": figure.fps,
        "frames": [[None if np.isnan(hand).any() else hand.tolist() for hand in frame] for frame in hands],
    }
