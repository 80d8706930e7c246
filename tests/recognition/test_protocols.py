"""The protocols on made-up packs, whose right answers are known."""

import csv

import numpy as np
import pytest

from recognition.encoder import shipped_encoder
from recognition.evaluation.protocols import Protocols, accuracy_table
from tests.support.clips import HEIGHT, WIDTH, made_clip


def write_pack(folder, rows):
    """Each row is a gloss, the made-up sign that is filed under it, and its other columns."""
    folder.mkdir()
    listed = []
    for take, (gloss, sign, columns) in enumerate(rows):
        points = made_clip(sign, take).points
        np.savez(folder / f"{take}.npz", points=points)
        place = {"file": f"{take}.npz", "start": 0, "frames": len(points)}
        listed.append({"gloss": gloss, "fps": 30, "width": WIDTH, "height": HEIGHT} | place | columns)
    with (folder / "clips.csv").open("w") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in listed for name in row)))
        writer.writeheader()
        writer.writerows(listed)


@pytest.fixture
def packs(tmp_path):
    both_splits = [("cat", "CAT", {"split": split, "core700": 1}) for split in ("train", "test")]
    write_pack(
        tmp_path / "wlasl",
        [
            *both_splits,
            ("dog", "DOG", {"split": "val"}),
            ("hat", "HAT", {"split": "test", "unseen_sign": 1}),
            ("key", "KEY", {"split": "test"}),
        ],
    )
    write_pack(tmp_path / "wlasl-reference", [("hat", "HAT", {})])
    write_pack(tmp_path / "include50", both_splits)
    return tmp_path


def results(packs):
    rows = accuracy_table(Protocols(shipped_encoder(), packs))
    return {name: (queries, accuracy) for name, queries, accuracy, _with_synonyms in rows}


def test_beginners_checked_takes_search_all_but_the_test_signers(packs):
    takes = [("cat", "CAT"), ("dog", "DOG"), ("hat", "HAT"), ("hat", "CAT"), ("key", "KEY")]
    checked = [(gloss, sign, {"checked": 1}) for gloss, sign in takes]
    write_pack(packs / "beginners", [*checked, ("cat", "DOG", {"checked": 0})])
    assert results(packs)["E"] == ("4", "75.0 / 100.0")


def test_each_dictionary_is_searched_with_the_others_clips(packs):
    ours = [(gloss, gloss, {"source": "ours"}) for gloss in ("CAT", "DOG", "HAT", "KEY")]
    swapped = {"CAT": "CAT", "DOG": "DOG", "HAT": "KEY", "KEY": "HAT"}
    write_pack(packs / "indian-pairs", ours + [(*pair, {"source": "theirs"}) for pair in swapped.items()])
    found = results(packs)
    assert found["F"] == ("8", "50.0 / 100.0")
    assert found["F, in ours"] == ("4", "50.0 / 100.0")


def test_protocol_without_its_pack_says_so(packs):
    assert results(packs)["E"] == ("0", "Not run: there is no pack beginners")
