"""A sign's variants, and for each the time-aligned average of the signers who make it."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from ..features import right_handed
from ..landmarks import ELBOWS, HANDS, MIDDLE_KNUCKLE, WRIST, WRISTS, Floats
from ..motion import Motion, bones_of, frames_at, hands_of, length, mirrored, resampled, unit
from ..trimming import trace, trace_seconds
from .body import FIGURE_FPS, on_standard_body
from .dtw import aligned, frame_costs

# Distances between takes, by `aligned`. Two takes of one variant are mostly under the tight one.
TIGHT = 0.55
LOOSE = 0.65


@dataclass(frozen=True)
class SignerTrace:
    signer: str
    points: Floats  # a trace on the standard body, right-handed
    seconds: float


def signer_trace(signer: str, motion: Motion) -> SignerTrace:
    return SignerTrace(signer, right_handed(on_standard_body(trace(motion))), trace_seconds(motion))


class Comparison:
    """Every take of one sign against every other, as it is and mirrored."""

    def __init__(self, takes: list[SignerTrace]) -> None:
        self.takes = takes
        points = np.stack([take.points for take in takes])
        self.views = np.stack([points, mirrored(points)])
        costs, self.paths = aligned(np.stack([frame_costs(points, view) for view in self.views]))
        self.better_view = costs.argmin(0)
        self.distances = (costs.min(0) + costs.min(0).T) / 2

    def variants(self, threshold: float) -> list[list[int]]:
        """Average-linkage clusters of the takes, the largest first."""
        if len(self.takes) == 1:
            return [[0]]
        pairs = self.distances[np.triu_indices(len(self.takes), 1)]
        labels = fcluster(linkage(pairs, "average"), threshold, "distance")
        return sorted(
            (np.flatnonzero(labels == label).tolist() for label in set(labels)),
            key=lambda each: (-len(each), each),
        )

    def average(self, variant: list[int]) -> Motion | None:
        """None unless two signers make it: a figure is never one person's clip."""
        central = sorted(variant, key=lambda take: self.distances[take, variant].sum())
        members = list({self.takes[take].signer: take for take in reversed(central)}.values())
        if len(members) < 2:
            return None
        medoid = central[0]
        views = self.better_view[medoid, members]
        stack = np.stack(
            [
                self.views[view, take][self.paths[view, medoid, take]]
                for view, take in zip(views, members, strict=True)
            ]
        )
        # Outliers count less, but the medoid never outweighs its nearest neighbour.
        apart = self.distances[medoid, members]
        weights = np.maximum(apart, np.sort(apart)[1] + 1e-3) ** -2
        points = mean_of(stack, weights / weights.sum())
        if np.isnan(points[:, HANDS]).all():
            return None
        seconds = float(np.clip(np.median([self.takes[take].seconds for take in members]), 0.7, 1.8))
        count = round(seconds * FIGURE_FPS) + 1
        return Motion(FIGURE_FPS, resampled(points, count))


def mean_of(stack: Floats, weights: Floats) -> Floats:
    """The mean of aligned traces, (takes, frames, 50, 3), with the size that averaging takes away."""

    def mean(values: Floats) -> Floats:
        known = ~np.isnan(values)
        shares = known * weights.reshape(-1, *[1] * (values.ndim - 1))
        enough = (known.sum(0) >= 2) & (shares.sum(0) >= 0.45)
        return np.where(
            enough, (np.nan_to_num(values) * shares).sum(0) / shares.sum(0).clip(1e-6), np.nan
        ).astype(np.float32)

    points = mean(stack)
    hands = hands_of(points)
    own_hands = hands_of(stack)
    # Bones are averaged by direction and length apart, or fingers that disagree would shrink.
    bones = bones_of(own_hands)
    bones = unit(mean(bones)) * mean(length(bones))[..., None]
    shape = np.zeros_like(hands)
    shape[..., 1:, :] = bones.reshape(*bones.shape[:2], 5, 4, 3).cumsum(3).reshape(bones.shape)
    shape -= shape[..., MIDDLE_KNUCKLE, None, :]

    for side in range(2):
        path = hands[:, side, MIDDLE_KNUCKLE]
        seen = ~np.isnan(path[:, 0])
        if seen.sum() < len(seen) / 4:
            hands[:, side] = np.nan
            continue
        # A hand that too few takes have in some frames bridges them, and holds still at the ends.
        known = np.interp(np.arange(len(seen)), np.flatnonzero(seen), np.arange(seen.sum())).astype(
            np.float32
        )
        middle = path[seen].mean(0)
        own_paths = own_hands[:, seen, side, MIDDLE_KNUCKLE, :2]
        reach = np.nanmedian([length(np.nanstd(each, 0)) for each in own_paths if not np.isnan(each).all()])
        restored = middle + (path - middle) * np.clip(reach / (length(path[seen, :2].std(0)) + 1e-3), 1, 1.3)
        hands[:, side] = frames_at((shape[:, side] + restored[:, None])[seen], known)
        points[:, ELBOWS.start + side] = frames_at(points[seen, ELBOWS.start + side, None], known)[:, 0]
    points[:, WRISTS] = hands[:, :, WRIST]
    padded = np.concatenate([points[:1], points, points[-1:]])
    return (padded[:-2] + 2 * points + padded[2:]) / 4
