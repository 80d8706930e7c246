from . import dictionaries, signs

__all__ = ["dictionaries", "signs"]
