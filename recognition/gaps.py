"""Filling in, by linear interpolation, what the tracker lost for a moment."""

import numpy as np

from .landmarks import BODY, STANDARD_FACE, WRIST, WRISTS, Flags, Floats
from .motion import hands_of, length

SHORT_GAP_SECONDS = 0.7
CARRY_SECONDS = 1.2  # how long a raised arm stands in for its hand
# In shoulder widths.
RAISED_WRIST = 0.8
DROP = 0.35
ON_ARM = 0.3


def fill_gaps(seconds: Floats, points: Floats, arms_in_picture: Flags) -> None:
    """In place. `arms_in_picture` is (frames, 2)."""
    fill_body(seconds, points)
    for side in range(2):
        fill_hand(seconds, hands_of(points)[:, side], points[:, WRISTS][:, side], arms_in_picture[:, side])


def fill_body(seconds: Floats, points: Floats) -> None:
    lost = np.isnan(points[:, BODY, 0])
    for offset in np.flatnonzero(lost.any(0)):
        point = BODY.start + int(offset)
        known = ~lost[:, offset]
        if known.any():
            for axis in range(3):
                points[:, point, axis] = np.interp(seconds, seconds[known], points[known, point, axis])
        elif point in STANDARD_FACE:
            points[:, point] = STANDARD_FACE[point]


def fill_hand(seconds: Floats, hand: Floats, arm: Floats, in_picture: Flags) -> None:
    """A blurred or hidden hand is lost long before its arm is, so the hand follows the arm's wrist."""
    seen = ~np.isnan(hand[:, WRIST, 0])
    found = np.flatnonzero(seen)
    lost = np.flatnonzero(~seen)
    if not found.size or not lost.size:
        return
    place = np.searchsorted(found, lost)
    before, after = found[(place - 1).clip(0)], found[place.clip(max=len(found) - 1)]
    span = seconds[after] - seconds[before]
    share = (seconds[lost] - seconds[before]) / np.maximum(span, 1e-6) * (span > 0)

    def between(values: Floats) -> Floats:
        return values[before] + share.reshape(-1, *[1] * (values.ndim - 1)) * (values[after] - values[before])

    on_arm = length(hand[:, WRIST, :2] - arm[:, :2]) < ON_ARM
    follows = on_arm[before] & on_arm[after] & in_picture[lost]
    # An arm's wrist is no proof of a hand. It counts only while it stays up next to a sighting of one.
    lowered = np.cumsum(~seen & ~(in_picture & (arm[:, 1] < RAISED_WRIST)))
    stayed_up = [
        (lowered[np.maximum(end, lost)] == np.append(0, lowered)[np.minimum(end, lost)])
        & (np.abs(seconds[lost] - seconds[end]) <= CARRY_SECONDS)
        for end in (before, after)
    ]
    lowest_end = np.maximum(np.maximum(hand[before, WRIST, 1], hand[after, WRIST, 1]), RAISED_WRIST)
    dropped = np.isin(place, place[arm[lost, 1] > lowest_end + DROP])
    filled = ((span > 0) & (span <= SHORT_GAP_SECONDS) & ~dropped) | (follows & (stayed_up[0] | stayed_up[1]))
    detour = np.where(follows[:, None], arm[lost] - between(arm), 0)
    hand[lost[filled]] = (between(hand) + detour[:, None])[filled]
