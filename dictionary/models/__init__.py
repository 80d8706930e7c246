from .dictionaries import Dictionary, Site, StarterState, TunedEncoder
from .lexicon import Relation, Sense, Sign, Translation
from .references import Reference, Vectors

__all__ = [
    "Dictionary",
    "Reference",
    "Relation",
    "Sense",
    "Sign",
    "Site",
    "StarterState",
    "Translation",
    "TunedEncoder",
    "Vectors",
]
