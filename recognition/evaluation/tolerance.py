"""What each of a webcam's faults costs on protocol B."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
from numpy.random import Generator

from .. import webcam
from ..cleaning import clean
from ..clip import Clip
from ..formats.packs import read_pack
from ..motion import palms_of
from ..trimming import WAIST, sign_span, trace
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


def is_two_handed(clip: Clip) -> bool:
    return bool(((palms_of(trace(clean(clip)))[..., 1] < WAIST).mean(0) > 0.5).all())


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

    # The split has few letters, so those of the pack that the held-out model never saw join them.
    others = read_pack(protocols.packs / "wlasl-reference") if protocols.split == "test" else []
    letters = [
        each for each in protocols.examples + others if each.gloss in STILL_LETTERS and not each.unseen_sign
    ]
    if letters:
        held = run_trial(references, protocols.altered(webcam.held_still, letters))
        yield f"A letter held still ({len(letters)} queries)", percent(held), ""

    two_handed = np.array([is_two_handed(each.clip) for each in protocols.examples])
    both = run_trial(references, protocols.queries[two_handed])
    one = run_trial(
        references, protocols.altered(webcam.one_handed, list(compress(protocols.examples, two_handed)))
    )
    yield (
        f"Two-handed signs made with one hand ({len(one.ranks)})",
        percent(one),
        f"{one.top(10) - both.top(10):+.1f}",
    )
