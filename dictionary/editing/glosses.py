"""What may be a gloss."""

import unicodedata

from django.utils.translation import gettext as _

from ..models.lexicon import MAX_GLOSS


def gloss_problem(gloss: str) -> str:
    if not gloss:
        return _("It has no gloss.")
    if len(gloss) > MAX_GLOSS or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in gloss):
        return _("Its gloss must be UTF-8 text of at most %d characters.") % MAX_GLOSS
    return ""


def own_gloss(gloss: str, source_id: str) -> str:
    """Without the identifier that was added to tell it from another sign of the same gloss."""
    return gloss.removesuffix(f"~{source_id}")
