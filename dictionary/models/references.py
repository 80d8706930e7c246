from django.db import models
from django.utils.translation import gettext_lazy as _

from .lexicon import Sign
from .revised import Revised


class Reference(Revised):
    """One production of a sign or, if computed, the average of several."""

    dictionary_path = "sign__dictionary"

    sign = models.ForeignKey(Sign, models.CASCADE, related_name="references")
    computed = models.BooleanField(_("computed"), default=False, editable=False)
    # A digest of the clip or, for a computed reference, its name in the starter dictionary.
    key = models.CharField(max_length=220, editable=False)
    signer = models.CharField(_("signer"), max_length=100, blank=True)
    source = models.CharField(_("source"), max_length=300, blank=True)
    licence = models.CharField(_("licence"), max_length=100, blank=True)
    # Both as `recognition.storage` writes them. The clip comes last: SQLite reads a row from its start.
    figure = models.BinaryField(null=True)
    clip = models.BinaryField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["sign", "key"], name="one_copy_of_a_reference")]
        verbose_name = _("reference")
        verbose_name_plural = _("references")

    def __str__(self) -> str:
        return self.source or str(self.pk)


class Vectors(models.Model):
    """What one encoder makes of a reference: a vector, or several for a computed one."""

    reference = models.ForeignKey(Reference, models.CASCADE, related_name="vectors", db_index=False)
    encoder = models.CharField(max_length=16)
    values = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reference", "encoder"], name="one_row_per_encoder")]

    def __str__(self) -> str:
        return f"{self.reference_id} by {self.encoder}"
