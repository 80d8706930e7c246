"""A folder laid out as the LSFB dataset is, made from other clips."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from recognition.clip import Clip
from recognition.landmarks import CLIP_PARTS, FULL_POSE_POINTS, POSE_POINTS, Floats
from recognition.motion import resampled

FRAMES, FRAME_MS = 16, 20
SIGNS_IN_A_SENTENCE, SIGNS_IN_A_VIDEO = 6, 120


def middle_of(clip: Clip) -> Floats:
    """As in the dataset: a third of a second with no rest around it, in a 4:3 picture."""
    seen = np.flatnonzero(~np.isnan(clip.points[:, [POSE_POINTS, -1], 0]).all(1))
    points = resampled(clip.points[seen[len(seen) // 5] : seen[-1 - len(seen) // 5] + 1], FRAMES)
    points[..., 0] = 0.5 + (points[..., 0] - 0.5) * clip.width / clip.height * 3 / 4
    return points


def write_poses(half: Path, name: str, points: Floats) -> None:
    for part, place in CLIP_PARTS.items():
        array = points[:, place].astype(np.float16)
        if part == "pose":
            array = np.pad(array, [(0, 0), (0, FULL_POSE_POINTS - POSE_POINTS), (0, 0)])
        (half / "poses_raw" / part).mkdir(parents=True, exist_ok=True)
        np.save(half / "poses_raw" / part / f"{name}.npy", array)


def write_rows(path: Path, rows: list[list[object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


def write_dataset(root: Path, signs: Iterable[tuple[str, str, Floats]]) -> None:
    """Each sign is a gloss, the word for it in the subtitles, and its 16 frames."""
    isolated: list[list[object]] = []
    videos: dict[str, list[tuple[int, int, str, str]]] = {}
    for number, (gloss, word, points) in enumerate(signs):
        session, place = divmod(number, SIGNS_IN_A_VIDEO)
        signer = f"S{session % 100:03}"
        video, start = f"CLSFBI{session:04}A_{signer}_B", place * FRAMES * FRAME_MS
        end = start + FRAMES * FRAME_MS
        isolated.append([f"{video}_{start}_{end}", gloss, signer, start, end])
        write_poses(root / "isol", f"{video}_{start}_{end}", points)
        videos.setdefault(video, []).append((start, end, gloss, word))
    continuous: list[list[object]] = [
        [name, name.split("_")[1], 1, 1, len(each) * FRAMES, len(each)] for name, each in videos.items()
    ]
    for name, each in videos.items():
        write_poses(root / "cont", name, np.full((len(each) * FRAMES, *points.shape[1:]), np.nan, np.float32))
    glosses = dict.fromkeys(row[1] for row in isolated)
    for half, header, rows in (
        ("isol", "id,sign,signer,start,end", isolated),
        ("cont", "id,signer_id,session_id,task_id,n_frames,n_signs", continuous),
    ):
        write_rows(root / half / "instances.csv", [[*header.split(",")], *rows])
        write_rows(
            root / half / "metadata/sign_to_index.csv",
            [["sign", "class"], *([gloss, index] for index, gloss in enumerate(glosses))],
        )
        write_json(root / half / "metadata/splits/all.json", [row[0] for row in rows])
    write_json(
        root / "cont/annotations/signs_both_hands.json",
        {
            name: [{"start": start, "end": end, "value": gloss} for start, end, gloss, _word in each]
            for name, each in videos.items()
        },
    )
    write_json(
        root / "cont/annotations/subtitles.json", {name: subtitles(each) for name, each in videos.items()}
    )


def subtitles(signs: list[tuple[int, int, str, str]]) -> list[dict[str, object]]:
    sentences = [
        signs[start : start + SIGNS_IN_A_SENTENCE] for start in range(0, len(signs), SIGNS_IN_A_SENTENCE)
    ]
    return [
        {"start": each[0][0], "end": each[-1][1], "value": f"Et {' le '.join(sign[3] for sign in each)}."}
        for each in sentences
    ]
