"""Which stored row each annotation of a corrected file is, so that its curation follows it."""

from collections import defaultdict
from typing import NamedTuple

from rapidfuzz.distance import Indel

from .parts import Timeline


class Mark(NamedTuple):
    start: int
    end: int
    text: str


def pair_up(old: list[Mark], new: list[Mark]) -> dict[int, int]:
    """From places in `new` to places in `old`: the unchanged, then the retimed, then the reworded."""
    same = defaultdict(list)
    for place, mark in reversed(list(enumerate(old))):
        same[mark].append(place)
    pairs = {place: same[mark].pop() for place, mark in enumerate(new) if same[mark]}

    def unpaired() -> tuple[list[int], list[int]]:
        return sorted(set(range(len(old))) - set(pairs.values())), sorted(set(range(len(new))) - set(pairs))

    olds, news = unpaired()
    for block in Indel.opcodes([old[each].text for each in olds], [new[each].text for each in news]):
        if block.tag == "equal":
            pairs.update(
                zip(
                    news[block.dest_start : block.dest_end],
                    olds[block.src_start : block.src_end],
                    strict=True,
                )
            )

    olds, news = unpaired()
    timeline = Timeline([old[each] for each in olds])
    taken = set()
    for place in news:
        if (found := timeline.overlapping(new[place])) is not None and found not in taken:
            pairs[place] = olds[found]
            taken.add(found)
    return pairs
