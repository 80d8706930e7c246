from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus.curation import REFERENCES_JOB
from dictionary.importing.undo import UNDO_JOB


class JobKind(models.TextChoices):
    """Sites store these values."""

    LEXICON = "lexicon", _("Import a lexicon")
    SIGNS = "signs", _("Import videos")
    TRACKING = "tracking", _("Track videos")
    DUPLICATES = "duplicates", _("Look for duplicates")
    CORPUS = "corpus", _("Import a corpus")
    LSFB = "lsfb", _("Import the LSFB dataset")
    UNDO = UNDO_JOB, _("Undo an import")
    REFERENCES = REFERENCES_JOB, _("Make references from examples")
    SUGGESTIONS = "suggestions", _("Suggest translations")
    ARCHIVE = "archive", _("Export everything")
