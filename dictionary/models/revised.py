"""Rows that workers cache. Any change to one gives its dictionary a new revision."""

from typing import Any, ClassVar, TypeVar

from django.db import models, transaction

from .dictionaries import Dictionary

Row = TypeVar("Row", bound="Revised")


class RevisedQuerySet(models.QuerySet[Row]):
    def revise(self) -> None:
        Dictionary.objects.filter(pk__in=self.values(self.model.dictionary_path)).revise()

    @transaction.atomic
    def update(self, **values: Any) -> int:
        self.revise()
        return super().update(**values)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        self.revise()
        return super().delete()


class Revised(models.Model):
    """Signals would do this too, but they make Django load every row that a deletion reaches.

    After `bulk_create`, call the dictionary's `revise` yourself.
    """

    dictionary_path: ClassVar[str]

    objects = RevisedQuerySet.as_manager()

    class Meta:
        abstract = True

    @transaction.atomic
    def save(self, *args: Any, **options: Any) -> None:
        super().save(*args, **options)
        self.revise()

    @transaction.atomic
    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        self.revise()
        return super().delete(*args, **options)

    def revise(self) -> None:
        RevisedQuerySet(type(self)).filter(pk=self.pk).revise()
