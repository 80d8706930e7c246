"""The other papers' models, trained on include50."""

import numpy as np
import torch
from sklearn.tree import DecisionTreeClassifier
from torch import nn

from recognition.formats.packs import read_pack
from recognition.landmarks import FINGERTIPS, Floats
from recognition.motion import hands_of, length

from .classifiers import ConvolutionalLstm, Labelled, Recurrent, accuracy, flat, ranks, train_until_best
from .packs import packs_folder, splits_of

# The VR paper's 22 distances: between tips, and from each tip to its own finger's joints.
JOINT_PAIRS = np.array(
    [(a, b) for a in FINGERTIPS for b in FINGERTIPS if a < b]
    + [(tip, tip - back) for tip in FINGERTIPS for back in (2, 3)]
    + [(4, 0), (8, 0)]
).T


def joint_distances(frames: Floats) -> Floats:
    hands = hands_of(frames)
    return np.nan_to_num(length(hands[..., JOINT_PAIRS[0], :] - hands[..., JOINT_PAIRS[1], :])).reshape(
        len(frames), -1
    )


def decision_tree(train: Labelled, val: Labelled, test: Labelled) -> str:
    trees = [
        DecisionTreeClassifier(criterion=criterion, min_samples_leaf=leaf, random_state=0).fit(
            joint_distances(train[0]), train[1]
        )
        for criterion in ("gini", "entropy")
        for leaf in (1, 2, 4)
    ]
    best = max(trees, key=lambda tree: tree.score(joint_distances(val[0]), val[1]))
    return accuracy(ranks(torch.from_numpy(best.predict_proba(joint_distances(test[0]))), test[1]))


def main() -> None:
    examples = read_pack(packs_folder(__doc__) / "include50")
    long, short = splits_of(examples, 30), splits_of(examples, 10)
    networks = {
        "LSTM": (Recurrent(100, 50, nn.LSTM), long),
        "Bidirectional LSTM": (Recurrent(100, 50, nn.LSTM, both_ways=True), long),
        "GRU": (Recurrent(100, 50, nn.GRU), long),
        "Convolutional LSTM": (ConvolutionalLstm(100, 50), short),
    }
    for name, (network, (train, val, test)) in networks.items():
        epoch = train_until_best(network, train, val, batch=32, patience=30)
        print(
            name,
            accuracy(ranks(network.eval()(flat(test[0])), test[1])),
            f"best epoch {epoch}",
            sep=" | ",
            flush=True,
        )
    print("Decision tree", decision_tree(*short), sep=" | ")


if __name__ == "__main__":
    main()
