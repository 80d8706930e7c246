"""A dictionary's own lists of names: regions, topics, and the columns that its files brought."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from .dictionaries import Dictionary
from .revised import Revised

MAX_LABEL = 200


class Label(Revised):
    dictionary_path = "dictionary"

    dictionary = models.ForeignKey(
        Dictionary, models.CASCADE, related_name="%(class)ss", verbose_name=_("dictionary")
    )
    name = models.CharField(_("name"), max_length=MAX_LABEL)

    class Meta:
        abstract = True
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["dictionary", "name"], name="one_%(class)s_per_name")]

    def __str__(self) -> str:
        return self.name


class Region(Label):
    class Meta(Label.Meta):
        verbose_name = _("region")
        verbose_name_plural = _("regions")


class Topic(Label):
    model_labelled = models.BooleanField(_("sorted by a language model"), default=False)

    class Meta(Label.Meta):
        verbose_name = _("topic")
        verbose_name_plural = _("topics")


class Column(Label):
    """A column that Signary has no field for. Its values are in each sign's `columns`."""

    public = models.BooleanField(_("public"), default=False)

    class Meta(Label.Meta):
        ordering = ["pk"]
        verbose_name = _("other column")
        verbose_name_plural = _("other columns")
