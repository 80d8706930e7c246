from typing import Any

from django.db import models

from ..spelling import fold


class FoldedField(models.TextField[str, str]):
    """The row's `searched_text` without case or accents, which SQLite cannot ignore by itself."""

    def __init__(self, **options: Any) -> None:
        options.update(default="", editable=False)
        super().__init__(**options)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return fold(model_instance.searched_text)
