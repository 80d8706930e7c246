"""The encoder that a dictionary uses."""

from functools import lru_cache

from django.core.files.storage import default_storage

from recognition.encoder import Encoder, shipped_encoder

from ..models import Dictionary, TunedEncoder


def encoder_of(dictionary: Dictionary) -> Encoder:
    return loaded(dictionary.tuned_encoder)


def loaded(tuned: TunedEncoder | None) -> Encoder:
    return stored_encoder(str(tuned.file)) if tuned else shipped_encoder()


@lru_cache(maxsize=8)
def stored_encoder(name: str) -> Encoder:
    with default_storage.open(name) as file:
        return Encoder(file.read())
