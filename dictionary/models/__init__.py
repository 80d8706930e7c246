from .dictionaries import Dictionary, Revision, Site, StarterState, TunedEncoder
from .history import Edit
from .jobs import Job, Journal, Upload
from .labels import Column, Region, Topic
from .lexicon import DeletedSign, Relation, Sense, Sign, Translation
from .references import Description, Duplicate, Landmarks, Reference, Vectors
from .videos import Video, Withdrawal

__all__ = [
    "Column",
    "DeletedSign",
    "Description",
    "Dictionary",
    "Duplicate",
    "Edit",
    "Job",
    "Journal",
    "Landmarks",
    "Reference",
    "Region",
    "Relation",
    "Revision",
    "Sense",
    "Sign",
    "Site",
    "StarterState",
    "Topic",
    "Translation",
    "TunedEncoder",
    "Upload",
    "Vectors",
    "Video",
    "Withdrawal",
]
