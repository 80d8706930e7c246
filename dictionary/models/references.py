from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .lexicon import Relation, Sign
from .revised import Revised, RevisedQuerySet
from .videos import Video

CREDIT = ("signer", "source", "licence")
POOR_TRACKING = 0.6


def credit_line(source: str, licence: str) -> str:
    return " · ".join(filter(None, [source, licence]))


def published_references(path: str = "") -> models.Q:
    """`path` leads to the reference from another table, as in `reference__`."""
    return models.Q(**{f"{path}removed": False, f"{path}published": True, f"{path}withheld": False})


class ReferenceQuerySet(RevisedQuerySet["Reference"]):
    def in_use(self) -> "ReferenceQuerySet":
        return self.filter(removed=False)

    def published(self) -> "ReferenceQuerySet":
        """Those that visitors get, once their sign is published."""
        return self.filter(published_references())

    def public(self) -> "ReferenceQuerySet":
        return self.published().filter(sign__published=True, sign__dictionary__published=True)

    def untracked(self) -> "ReferenceQuerySet":
        return self.in_use().filter(video__isnull=False, tracking=None, sign__deleted=None)

    def poorly_tracked(self) -> "ReferenceQuerySet":
        return self.in_use().filter(tracking__lt=POOR_TRACKING)


class Reference(Revised):
    """One production of a sign or, if computed, the average of several."""

    dictionary_path = "sign__dictionary"
    sign_path = "sign"

    sign = models.ForeignKey(
        Sign, models.CASCADE, related_name="references", db_index=False, verbose_name=_("sign")
    )
    computed = models.BooleanField(_("computed"), default=False, editable=False)
    # A digest of the video or the clip, or its name in the collection that it came from.
    key = models.CharField(max_length=220, editable=False)
    signer = models.CharField(_("signer"), max_length=100, blank=True)
    source = models.CharField(_("source"), max_length=300, blank=True)
    licence = models.CharField(_("licence"), max_length=100, blank=True)
    removed = models.BooleanField(
        _("removed"), default=False, help_text=_("It is kept, but neither shown nor searched.")
    )
    published = models.BooleanField(
        _("published"), default=True, help_text=_("Untick to keep it as a draft.")
    )
    # It was cut from a recording that is now a draft, or from a sentence that is now hidden.
    withheld = models.BooleanField(_("hidden with its example"), default=False, editable=False)
    video = models.ForeignKey(Video, models.SET_NULL, null=True, editable=False, related_name="references")
    # The share of the sign in which a hand was found. None until it is tracked, and if computed.
    tracking = models.FloatField(null=True, editable=False)
    figure = models.BinaryField(null=True)  # as `recognition.storage` writes it

    objects = ReferenceQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["sign", "key"], name="one_copy_of_a_reference")]
        # The rows are large, so what lists ask of them is answered from here.
        indexes = [
            models.Index(
                fields=["sign", "removed", "published", "withheld", "video", "tracking", "signer"],
                name="reference_summary",
            )
        ]
        verbose_name = _("reference")
        verbose_name_plural = _("references")

    def __str__(self) -> str:
        return self.source or str(self.pk)

    @property
    def credit(self) -> str:
        return credit_line(self.source, self.licence)

    @property
    def video_url(self) -> str:
        return reverse("reference-video", args=[self.pk, "video.mp4"])

    @property
    def poster_url(self) -> str:
        return reverse("reference-video", args=[self.pk, "poster.jpg"])


class Landmarks(models.Model):
    """A reference's clip, as `recognition.storage` writes it. It is large, and seldom read."""

    reference = models.OneToOneField(Reference, models.CASCADE, primary_key=True, related_name="landmarks")
    clip = models.BinaryField()

    def __str__(self) -> str:
        return str(self.reference_id)


class Vectors(models.Model):
    """What one encoder makes of a reference: a vector, or several for a computed one."""

    reference = models.ForeignKey(Reference, models.CASCADE, related_name="vectors", db_index=False)
    encoder = models.CharField(max_length=16)
    values = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reference", "encoder"], name="one_row_per_encoder")]

    def __str__(self) -> str:
        return f"{self.reference_id} by {self.encoder}"


class Description(models.Model):
    """What the describer makes of a reference, as `recognition.form.descriptions` lays it out."""

    reference = models.OneToOneField(Reference, models.CASCADE, primary_key=True, related_name="description")
    describer = models.CharField(max_length=16)
    values = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.reference_id} by {self.describer}"


class DuplicateQuerySet(models.QuerySet["Duplicate"]):
    def unsettled(self) -> "DuplicateQuerySet":
        """Merging, deleting or relating the two signs settles it."""
        sign = models.OuterRef("sign")
        other = models.OuterRef("other")
        related = Relation.objects.filter(models.Q(sign=sign, other=other) | models.Q(sign=other, other=sign))
        return self.filter(~models.Exists(related), sign__deleted=None, other__deleted=None)


class Duplicate(models.Model):
    """Two signs that recognition cannot tell apart."""

    dictionary_path = "sign__dictionary"

    sign = models.ForeignKey(Sign, models.CASCADE, related_name="+", verbose_name=_("sign"))
    other = models.ForeignKey(Sign, models.CASCADE, related_name="+", verbose_name=_("other sign"))
    likeness = models.FloatField(_("likeness"))

    objects = DuplicateQuerySet.as_manager()

    class Meta:
        ordering = ["-likeness"]
        verbose_name = _("likely duplicate")
        verbose_name_plural = _("likely duplicates")

    def __str__(self) -> str:
        return f"{self.sign} – {self.other}"
