"""Every choice that a training run makes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrainConfig:
    seed: int = 0
    epochs: int = 30
    batch: int = 128
    learning_rate: float = 7e-3
    weight_decay: float = 0.25
    dropout: float = 0.05

    scale: float = 16  # from cosines to logits
    margin: float = 0.1
    label_smoothing: float = 0.05

    webcam_share: float = 0.5
    non_sign_share: float = 1 / 12
    repeat_share: float = 0.15
    flip: bool = True  # of signs in which neither hand clearly leads
    time_jitter: float = 0.2
    shear: float = 0.1
    hand_shift: float = 0.05  # shoulder widths


FINE_TUNING = TrainConfig(epochs=40, batch=64, learning_rate=4e-3, weight_decay=0.02, webcam_share=0.35)
# A repetition is part of the form, so none is added.
DESCRIBING = TrainConfig(epochs=25, dropout=0.06, webcam_share=0.3, non_sign_share=0, repeat_share=0)
