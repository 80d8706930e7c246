"""Fields that fill themselves in. Migrations see Django's own, so that they import none of our code."""

import uuid
from pathlib import PurePath
from typing import Any

from django.db import models
from django.utils.text import slugify

from ..text import fold


class PlainInMigrations:
    """For a field that adds only Python behaviour to the Django field that it extends."""

    def deconstruct(self) -> tuple[str, str, Any, dict[str, Any]]:
        name, _path, args, options = super().deconstruct()  # type: ignore[misc]
        django_field = next(each for each in type(self).__mro__ if each.__module__.startswith("django."))
        values = {option: value for option, value in options.items() if not callable(value)}
        return name, f"django.db.models.{django_field.__name__}", args, values


class FoldedField(PlainInMigrations, models.TextField[str, str]):
    """The row's `searched_text` without case or accents, which SQLite cannot ignore by itself."""

    def __init__(self, **options: Any) -> None:
        options.update(default="", editable=False)
        super().__init__(**options)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return fold(model_instance.searched_text)


class RandomCharField(PlainInMigrations, models.CharField[str, str]):
    """Its `default` is a function that draws a value."""


class RandomNameFileField(PlainInMigrations, models.FileField):
    """Nothing of a gloss or a file's own name is in the stored name, so no edit ever touches a file."""

    def generate_filename(self, instance: Any, filename: Any) -> str:
        token = uuid.uuid4().hex
        suffix = slugify(PurePath(filename).suffix)[:8] or "bin"
        return super().generate_filename(
            instance, f"{instance._meta.model_name}s/{token[:2]}/{token}.{suffix}"
        )
