from . import accounts, bin, dictionaries, duplicates, labels, references, signs

__all__ = ["accounts", "bin", "dictionaries", "duplicates", "labels", "references", "signs"]
