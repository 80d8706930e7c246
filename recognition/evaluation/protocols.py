"""The model card's tables, on the packs `wlasl`, `wlasl-reference` and `include50`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from .. import non_signs, webcam
from ..cleaning import clean
from ..clip import Clip
from ..encoder import Encoder
from ..packs import Example, read_pack, synonyms_in
from ..trimming import sign_span
from .trial import Encoded, Trial, encode, run_trial

Row = tuple[str, ...]
DRAWS = 10
SMALL_DICTIONARY = 50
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


def percent(trial: Trial) -> str:
    return f"{trial.top(1):.1f} / {trial.top(10):.1f}"


def as_corpus_clip(clip: Clip) -> Clip:
    """The middle of the sign, without its rise and fall, in 16 frames at 50 a second."""
    motion = clean(clip)
    span = sign_span(motion)
    start, stop = span.start / motion.fps, (span.stop - 1) / motion.fps
    times = start + np.linspace(0.1, 0.9, 16) * (stop - start)
    frames = np.searchsorted(clip.seconds, times).clip(0, len(clip.seconds) - 1)
    return replace(clip, seconds=np.arange(16, dtype=np.float32) / 50, points=clip.points[frames])


def calibration_error(confidences: list[float], right: list[bool]) -> float:
    """The gap between confidence and accuracy, over ten bins of confidence."""
    bins = (np.array(confidences) * 10).astype(int).clip(0, 9)
    return float(np.abs(np.bincount(bins, np.array(confidences) - np.array(right))).sum() / len(bins))


class Protocols:
    """`split` is "test" to report, and "val" to tune."""

    def __init__(self, encoder: Encoder, packs: Path, split: str = "test") -> None:
        self.encoder, self.packs, self.split = encoder, packs, split
        self.wlasl = read_pack(packs / "wlasl")
        self.training = [each for each in self.wlasl if each.split == "train" and not each.unseen_sign]
        self.examples = [each for each in self.wlasl if each.split == split and not each.unseen_sign]

    def encode(self, examples: Sequence[Example], clips: Iterable[Clip] | None = None) -> Encoded:
        return encode(self.encoder, examples, clips)

    @cached_property
    def references(self) -> Encoded:
        return self.encode(self.training)

    @cached_property
    def queries(self) -> Encoded:
        return self.encode(self.examples)

    def altered(
        self, change: Callable[[Clip, Generator], Clip], examples: list[Example] | None = None
    ) -> Encoded:
        rng, examples = np.random.default_rng(0), examples or self.examples
        return self.encode(examples, (change(each.clip, rng) for each in examples))

    def accuracy(self) -> Iterator[Row]:
        synonyms = synonyms_in(self.wlasl)

        def row(name: str, references: Encoded, queries: Encoded) -> Row:
            strict, lenient = run_trial(references, queries), run_trial(references, queries, synonyms)
            return name, str(len(queries)), percent(strict), percent(lenient)

        yield "Protocol", "Queries", "Top-1 / top-10", "Synonyms credited"
        yield row(
            "A",
            self.references[np.array([each.core for each in self.training])],
            self.queries[np.array([each.core for each in self.examples])],
        )
        yield row("B", self.references, self.queries)
        if self.split != "test":
            return
        single = self.encode(read_pack(self.packs / "wlasl-reference"))
        new = self.encode(
            [
                each
                for each in self.wlasl
                if each.unseen_sign and each.split != "train" and each.gloss in single.glosses
            ],
        )
        yield row("C", single, new)
        trained = set(self.references.glosses)
        yield row(
            "C, no synonym in training",
            single,
            new[np.array([not synonyms.get(gloss, set()) & trained for gloss in new.glosses])],
        )

        indian = read_pack(self.packs / "include50")
        known, asked = (
            self.encode([each for each in indian if each.split == split]) for split in ("train", "test")
        )
        yield "D", str(len(asked)), percent(run_trial(known, asked)), ""
        rng = np.random.default_rng(0)
        rows = [np.flatnonzero(known.glosses == gloss) for gloss in np.unique(known.glosses)]
        draws = [run_trial(known[[int(rng.choice(each)) for each in rows]], asked) for _draw in range(DRAWS)]
        yield (
            "D, one clip",
            str(len(asked)),
            " / ".join(f"{np.mean([draw.top(k) for draw in draws]):.1f}" for k in (1, 10)),
            "",
        )

    def tolerance(self) -> Iterator[Row]:
        plain = run_trial(self.references, self.queries)

        def row(name: str, trial: Trial) -> Row:
            return name, percent(trial), f"{trial.top(10) - plain.top(10):+.1f}"

        yield "Condition", "Top-1 / top-10", "Change in top-10"
        yield "As recorded", percent(plain), ""
        for name, change in CONDITIONS.items():
            yield row(name, run_trial(self.references, self.altered(change)))
        corpus = self.altered(lambda clip, rng: as_corpus_clip(clip), self.training)
        slow = self.altered(lambda clip, rng: webcam.low_frame_rate(webcam.at_speed(clip, rng, 0.5), rng))
        yield row("Corpus-like references, slow queries at 5 frames a second", run_trial(corpus, slow))
        letters = [each for each in self.examples if each.gloss in STILL_LETTERS]
        if letters:
            yield (
                f"A letter held still ({len(letters)} queries)",
                percent(run_trial(self.references, self.altered(webcam.held_still, letters))),
                "",
            )

    def confidence(self) -> Iterator[Row]:
        calibration = self.encoder.calibration

        def row(name: str, trials: list[Trial], *, are_signs: bool = True) -> Row:
            asked = [
                (
                    trial.queries.usable[row],
                    trial.rankings[row].scores,
                    float(trial.queries.signness[row]),
                    trial.ranks[row] == 1,
                )
                for trial in trials
                for row in range(len(trial.ranks))
            ]
            sure = [
                float(calibration.confidences(scores, signness)[0]) * usable
                for usable, scores, signness, _right in asked
            ]
            matches = [
                usable and calibration.is_match(scores[0], signness)
                for usable, scores, signness, _right in asked
            ]
            right = [each[3] for each in asked]
            measured = (
                (f"{np.mean(right) * 100:.1f}", f"{calibration_error(sure, right):.3f}")
                if are_signs
                else ("", "")
            )
            return name, f"{100 - np.mean(matches) * 100:.1f}", f"{np.mean(sure) * 100:.1f}", *measured

        yield "Queries", "No match, %", "Mean confidence, %", "Top-1, %", "Calibration error"
        yield row("B", [run_trial(self.references, self.queries)])
        yield row("B at 5 frames a second", [run_trial(self.references, self.altered(webcam.low_frame_rate))])
        rng = np.random.default_rng(0)
        subsets = [
            rng.choice(np.unique(self.queries.glosses), SMALL_DICTIONARY, replace=False)
            for _draw in range(DRAWS)
        ]
        small = [
            run_trial(
                self.references[np.isin(self.references.glosses, subset)],
                self.queries[np.isin(self.queries.glosses, subset)],
            )
            for subset in subsets
        ]
        yield row(f"B in dictionaries of {SMALL_DICTIONARY} signs", small)
        for name, kind in non_signs.KINDS.items():
            yield row(
                name.capitalize(),
                [run_trial(self.references, self.altered(kind, self.examples[:500]))],
                are_signs=False,
            )
