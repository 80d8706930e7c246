"""Rows that workers cache. Any change to one gives its dictionary a new revision."""

from collections import defaultdict
from typing import Any, ClassVar, TypeVar

from django.db import models, transaction

from .dictionaries import Revision

Row = TypeVar("Row", bound="Revised")
Touched = list[tuple[Any, ...]]  # a dictionary's id, and a sign's if the row belongs to one


def revise(touched: Touched) -> None:
    signs: dict[int, list[int]] = defaultdict(list)
    for dictionary, *sign in touched:
        signs[dictionary] += sign
    for dictionary in sorted(signs):
        Revision.add(dictionary, signs[dictionary])


class RevisedQuerySet(models.QuerySet[Row]):
    def touched(self) -> Touched:
        path = self.model.dictionary_path
        return list(self.order_by().values_list(path, *filter(None, [self.model.sign_path])).distinct())

    @transaction.atomic
    def update(self, **values: Any) -> int:
        revise(self.touched() + ([(sign.dictionary_id, sign.pk)] if (sign := values.get("sign")) else []))
        return super().update(**values)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        revise(self.touched())
        return super().delete()


class Revised(models.Model):
    """Signals would do this too, but they make Django load every row that a deletion reaches.

    After `bulk_create`, call the dictionary's `revise` yourself.
    """

    dictionary_path: ClassVar[str]
    sign_path: ClassVar[str] = ""

    objects = RevisedQuerySet.as_manager()

    class Meta:
        abstract = True

    @transaction.atomic
    def save(self, *args: Any, **options: Any) -> None:
        before = self.touched() if self.pk else []
        super().save(*args, **options)
        revise(before + self.touched())

    @transaction.atomic
    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        revise(self.touched())
        return super().delete(*args, **options)

    def touched(self) -> Touched:
        return RevisedQuerySet(type(self)).filter(pk=self.pk).touched()
