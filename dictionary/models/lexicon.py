from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .dictionaries import Dictionary
from .revised import Revised, RevisedQuerySet

MAX_GLOSS = 200
MAX_TRANSLATION = 500


class SignQuerySet(RevisedQuerySet["Sign"]):
    def published(self) -> "SignQuerySet":
        return self.filter(published=True)


class Sign(Revised):
    dictionary_path = "dictionary"

    dictionary = models.ForeignKey(
        Dictionary, models.CASCADE, related_name="signs", verbose_name=_("dictionary")
    )
    gloss = models.CharField(
        _("gloss"), max_length=MAX_GLOSS, help_text=_("The sign's own name in this dictionary.")
    )
    published = models.BooleanField(
        _("published"), default=True, help_text=_("Untick to keep it as a draft.")
    )
    notes = models.TextField(_("notes"), blank=True, help_text=_("Only editors see these."))
    source_id = models.CharField(_("identifier in its source"), max_length=200, blank=True, editable=False)

    objects = SignQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["dictionary", "gloss"],
                name="one_sign_per_gloss",
                violation_error_message=_("This dictionary already has a sign with this gloss."),
            )
        ]
        verbose_name = _("sign")
        verbose_name_plural = _("signs")

    def __str__(self) -> str:
        return self.gloss

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.dictionary.slug, self.pk])

    def related_signs(self) -> list[tuple["Relation.Kind", "Sign"]]:
        """The published signs that a relation joins to this one, in either direction."""
        relations = Relation.objects.filter(models.Q(sign=self) | models.Q(other=self))
        pairs = {
            (Relation.Kind(relation.kind), relation.other if relation.sign_id == self.pk else relation.sign)
            for relation in relations.select_related("sign", "other")
        }
        return sorted(
            (pair for pair in pairs if pair[1].published), key=lambda pair: (pair[0], pair[1].gloss)
        )


class Sense(Revised):
    """One meaning of a sign."""

    dictionary_path = "sign__dictionary"

    sign = models.ForeignKey(Sign, models.CASCADE, related_name="senses")
    position = models.PositiveSmallIntegerField(_("order"), default=1)

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("sense")
        verbose_name_plural = _("senses")

    def __str__(self) -> str:
        return str(self.position)


class Translation(Revised):
    dictionary_path = "sense__sign__dictionary"

    sense = models.ForeignKey(Sense, models.CASCADE, related_name="translations")
    language = models.CharField(_("language"), max_length=12)
    text = models.CharField(_("text"), max_length=MAX_TRANSLATION)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("translation")
        verbose_name_plural = _("translations")

    def __str__(self) -> str:
        return self.text


class Relation(models.Model):
    """Every kind is symmetric, so one row serves both signs."""

    class Kind(models.TextChoices):
        SYNONYM = "synonym", _("Synonyms")
        VARIANT = "variant", _("Variants")
        HOMONYM = "homonym", _("Homonyms")

    sign = models.ForeignKey(Sign, models.CASCADE, related_name="relations")
    other = models.ForeignKey(Sign, models.CASCADE, related_name="relations_to", verbose_name=_("other sign"))
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sign", "other", "kind"], name="one_relation_per_kind"),
            models.CheckConstraint(
                condition=~models.Q(sign=models.F("other")), name="relation_joins_two_signs"
            ),
        ]
        verbose_name = _("relation")
        verbose_name_plural = _("relations")

    def __str__(self) -> str:
        return f"{self.sign} – {self.other}"
