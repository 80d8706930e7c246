"""What each of a webcam's faults costs on protocol B."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from .. import webcam
from ..cleaning import clean
from ..clip import Clip
from ..trimming import sign_span
from .protocols import Protocols, Row, percent
from .trial import Trial, run_trial

STILL_LETTERS = set("abcdefghiklmnopqrstuvwxy")

CONDITIONS: dict[str, Callable[[Clip, Generator], Clip]] = {
    "Left-handed signer": webcam.left_handed,
    "5 frames a second, uneven": webcam.low_frame_rate,
    "Half speed": partial(webcam.at_speed, speed=0.5),
    "Double speed": partial(webcam.at_speed, speed=2),
    "Portrait phone": partial(webcam.reframed, size=(480, 854), shoulder_pixels=270, middle=(0.5, 0.48)),
    "Tilted 15 degrees": partial(webcam.reframed, degrees=15),
    "Near": partial(webcam.reframed, shoulder_pixels=260, middle=(0.5, 0.56)),
    "Off-centre": partial(webcam.reframed, middle=(0.3, 0.55)),
    "No elbows": webcam.without_elbows,
    "A fifth of the hands lost": webcam.losing_hands,
    "Rests of 2.5 s before and after": webcam.with_rests,
    "A reach for the mouse before and after": webcam.with_mouse_reach,
    "No depth": webcam.without_depth,
    "One hand holds the phone": webcam.one_handed,
}


def as_corpus_clip(clip: Clip, rng: Generator) -> Clip:
    """The middle of the sign, without its rise and fall, in 16 frames at 50 a second."""
    motion = clean(clip)
    span = sign_span(motion)
    start, stop = span.start / motion.fps, (span.stop - 1) / motion.fps
    times = start + np.linspace(0.1, 0.9, 16) * (stop - start)
    frames = np.searchsorted(clip.seconds, times).clip(0, len(clip.seconds) - 1)
    return replace(clip, seconds=np.arange(16, dtype=np.float32) / 50, points=clip.points[frames])


def as_slow_query(clip: Clip, rng: Generator) -> Clip:
    return webcam.low_frame_rate(webcam.at_speed(clip, rng, 0.5), rng)


def tolerance_table(protocols: Protocols) -> Iterator[Row]:
    references = protocols.references
    plain = run_trial(references, protocols.queries)

    def row(name: str, trial: Trial) -> Row:
        return name, percent(trial), f"{trial.top(10) - plain.top(10):+.1f}"

    yield "Condition", "Top-1 / top-10", "Change in top-10"
    yield "As recorded", percent(plain), ""
    for name, change in CONDITIONS.items():
        yield row(name, run_trial(references, protocols.altered(change)))
    corpus = protocols.altered(as_corpus_clip, protocols.training)
    yield row("Corpus clips as references, slow queries", run_trial(corpus, protocols.altered(as_slow_query)))
    if letters := [each for each in protocols.examples if each.gloss in STILL_LETTERS]:
        held = run_trial(references, protocols.altered(webcam.held_still, letters))
        yield f"A letter held still ({len(letters)} queries)", percent(held), ""
