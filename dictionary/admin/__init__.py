from . import bin, dictionaries, duplicates, labels, references, signs

__all__ = ["bin", "dictionaries", "duplicates", "labels", "references", "signs"]
