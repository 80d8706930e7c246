import re
import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .dictionaries import Dictionary
from .fields import FoldedField, RandomCharField
from .labels import Region, Topic
from .revised import Revised, RevisedQuerySet

MAX_GLOSS = 200
MAX_TRANSLATION = 500


def new_source_id() -> str:
    return f"s-{secrets.token_hex(6)}"


def is_random_id(source_id: str) -> bool:
    """Signary drew it, so no other list has it for another sign."""
    return re.fullmatch("s-[0-9a-f]{12}", source_id) is not None


class SignQuerySet(RevisedQuerySet["Sign"]):
    def published(self) -> "SignQuerySet":
        return self.filter(published=True)


class LivingSigns(models.Manager["Sign"]):
    def get_queryset(self) -> SignQuerySet:
        return SignQuerySet(self.model).filter(deleted=None)

    def published(self) -> SignQuerySet:
        return self.get_queryset().published()


class Sign(Revised):
    dictionary_path = "dictionary"
    sign_path = "pk"

    dictionary = models.ForeignKey(
        Dictionary, models.CASCADE, related_name="signs", verbose_name=_("dictionary")
    )
    gloss = models.CharField(
        _("gloss"), max_length=MAX_GLOSS, help_text=_("The sign's own name in this dictionary.")
    )
    published = models.BooleanField(
        _("published"), default=True, help_text=_("Untick to keep it as a draft.")
    )
    notes = models.TextField(
        _("notes"),
        blank=True,
        help_text=_("Only editors see these, unless the dictionary makes them public."),
    )
    # The one that it had in the system it came from or, failing that, a random one.
    source_id = RandomCharField(_("identifier"), max_length=200, default=new_source_id, editable=False)
    former_ids = models.JSONField(default=list, editable=False)
    other_glosses = models.JSONField(_("gloss in other languages"), default=dict, blank=True)
    aliases = models.JSONField(_("aliases"), default=list, blank=True)
    # What a linguist has confirmed or corrected, by slot. The rest is computed from the references.
    form = models.JSONField(default=dict, editable=False)
    regions = models.ManyToManyField(Region, blank=True, related_name="signs", verbose_name=_("regions"))
    topics = models.ManyToManyField(Topic, blank=True, related_name="signs", verbose_name=_("topics"))
    deleted = models.DateTimeField(_("deleted"), null=True, editable=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+", verbose_name=_("merged into")
    )
    # It began as a visitor's contribution, so it is hidden when its last reference is withdrawn.
    contributed = models.BooleanField(default=False, editable=False)
    folded = FoldedField()
    # It can be long, so it comes last: SQLite reads a row from its start.
    columns = models.JSONField(_("other columns"), default=dict, blank=True)

    objects = LivingSigns()  # type: ignore[misc]
    with_deleted = SignQuerySet.as_manager()

    class Meta:
        default_manager_name = "objects"
        constraints = [
            models.UniqueConstraint(
                fields=["dictionary", "gloss"], condition=models.Q(deleted=None), name="one_sign_per_gloss"
            ),
            # So that no public query needs to know of deletion.
            models.CheckConstraint(
                condition=models.Q(deleted=None) | models.Q(published=False), name="deleted_sign_is_hidden"
            ),
        ]
        verbose_name = _("sign")
        verbose_name_plural = _("signs")

    def __str__(self) -> str:
        return self.gloss

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.dictionary.slug, self.pk])

    @property
    def searched_text(self) -> str:
        return " ".join([self.gloss, *self.other_glosses.values(), *self.aliases])

    @property
    def public_notes(self) -> str:
        return self.notes if self.dictionary.public_notes else ""

    def public_columns(self) -> dict[str, str]:
        names = self.dictionary.columns.filter(public=True).values_list("name", flat=True)
        return {name: self.columns[name] for name in names if name in self.columns} if self.columns else {}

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


class DeletedSign(Sign):
    """A sign in the bin, with its references and examples still attached."""

    class Meta:
        proxy = True
        verbose_name = _("deleted sign")
        verbose_name_plural = _("deleted signs")


class Sense(Revised):
    """One meaning of a sign."""

    dictionary_path = "sign__dictionary"
    sign_path = "sign"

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
    sign_path = "sense__sign"

    sense = models.ForeignKey(Sense, models.CASCADE, related_name="translations")
    language = models.CharField(_("language"), max_length=12)
    text = models.CharField(_("text"), max_length=MAX_TRANSLATION)
    folded = FoldedField()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("translation")
        verbose_name_plural = _("translations")

    def __str__(self) -> str:
        return self.text

    @property
    def searched_text(self) -> str:
        return self.text


class Relation(models.Model):
    """Every kind is symmetric, so one row serves both signs."""

    dictionary_path = "sign__dictionary"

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
