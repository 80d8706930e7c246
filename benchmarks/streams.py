"""Several signs in a row: streams joined from one signer's clips, through the same code as `transcribe/`.

python -m benchmarks.streams PACKS [--split val]
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from dictionary.starter.archive import STARTER, read_starter
from recognition import non_signs, webcam
from recognition.clip import Clip
from recognition.encoder import shipped_encoder
from recognition.formats.packs import LabelledClip, read_pack
from recognition.index import Index
from recognition.landmarks import Floats
from recognition.segmenting import signs_in
from recognition.storage import vectors_from_bytes
from recognition.trimming import traced
from tests.support.streams import FPS, joined, minute_of

SIGNS, STREAMS = 5, 200
VOCABULARY = 20


class Reader:
    def __init__(self) -> None:
        self.encoder, signs = shipped_encoder(), read_starter(STARTER).signs
        self.number = {sign.gloss: place for place, sign in enumerate(signs)}
        vectors = [
            vectors_from_bytes(b"".join(each.vectors for each in sign.variants), self.encoder.size)
            for sign in signs
        ]
        owners = np.arange(len(signs)).repeat(list(map(len, vectors)))
        self.index = Index(np.concatenate(vectors), owners, owners)

    def words(self, stream: Clip, bonus: Floats | None = None) -> list[tuple[float, list[int]]]:
        """The middle of each sign that is found, and its ten candidates."""
        found, _settled = signs_in(stream, self.encoder)
        return [
            ((each.start + each.end) / 2, self.index.rank(each.vector, bonus).signs[:10].tolist())
            for each in found
        ]

    def alone(self, example: LabelledClip) -> list[int]:
        trace = traced(example.clip)
        return (
            []
            if trace is None
            else self.index.rank(self.encoder.embed(trace[None]).vectors[0]).signs[:10].tolist()
        )


def during(words: list[tuple[float, list[int]]], time: tuple[float, float]) -> list[list[int]]:
    return [candidates for middle, candidates in words if time[0] <= middle <= time[1] + 0.3]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--streams", type=int, default=STREAMS)
    options, reader, rng = parser.parse_args(), Reader(), np.random.default_rng(0)
    examples = [
        each
        for each in read_pack(options.packs / "wlasl")
        if each.split == options.split and each.gloss in reader.number and traced(each.clip) is not None
    ]
    by_signer = defaultdict(list)
    for each in examples:
        by_signer[each.signer].append(each)
    pools = [by_signer[each.signer] for each in examples if len(by_signer[each.signer]) >= SIGNS]
    streams = [
        [pool[each] for each in rng.choice(len(pool), SIGNS, replace=False)]
        for pool in (pools[each] for each in rng.integers(len(pools), size=options.streams))
    ]
    alone = np.mean(
        [reader.number[each.gloss] in reader.alone(each) for stream in streams for each in stream]
    )
    print(f"| Rests | Right number of signs | Too few | Top-10 (alone: {alone:.1%}) |")
    for name, rest, tight, raised, fps in (
        ("The clips' own, and a second", 1, False, False, FPS),
        ("The clips' own alone", 0, False, False, FPS),
        ("Cut to 0.2 s", 0.2, True, False, FPS),
        ("Cut to 0.5 s, at 5 frames a second", 0.5, True, False, 5),
        ("0.7 s with the hands up", 0.7, True, True, FPS),
    ):
        counts, found = [], []
        for stream in streams:
            clip, times = joined([each.clip for each in stream], rest, tight=tight, raised=raised)
            words = reader.words(clip if fps == FPS else webcam.low_frame_rate(clip, rng, fps))
            counts.append(len(words))
            found += [
                any(reader.number[each.gloss] in candidates for candidates in during(words, time)[:1])
                for each, time in zip(stream, times, strict=True)
            ]
        print(
            f"| {name} | {np.mean(np.equal(counts, SIGNS)):.1%} | {np.mean(np.less(counts, SIGNS)):.1%} | "
            f"{np.mean(found):.1%} |"
        )

    wrong = edits = 0
    for stream in streams:
        signs = [reader.number[each.gloss] for each in stream]
        bonus = np.full(len(reader.number), -np.inf, np.float32)
        bonus[list(dict.fromkeys([*signs, *rng.permutation(len(bonus))]))[:VOCABULARY]] = 0
        clip, times = joined([each.clip for each in stream], 0.5, tight=True)
        words = reader.words(clip, bonus)
        # The wrong words that are shown before a sign's right one, or instead of it.
        for sign, time in zip(signs, times, strict=True):
            wrong += [*(each[0] for each in during(words, time)), sign].index(sign)
        edits += Levenshtein.distance(signs, [candidates[0] for _middle, candidates in words])
    print(
        f"With {VOCABULARY} signs: AELVT {wrong / SIGNS / len(streams):.3f}, word error rate "
        f"{edits / SIGNS / len(streams):.1%}"
    )
    for name, kind in (("idle", non_signs.idle), ("wandering", non_signs.wandering)):
        counts = [
            len(reader.words(minute_of(kind, examples[each].clip, rng)))
            for each in rng.integers(len(examples), size=options.streams // 5)
        ]
        print(
            f"Minutes of {name} hands with no word: {counts.count(0)} of {len(counts)} ({sum(counts)} words "
            "in all)"
        )


if __name__ == "__main__":
    main()
