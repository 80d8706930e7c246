"""Deleting the stored files that no row refers to, which a killed process leaves behind."""

from datetime import datetime, timedelta

from django.apps import apps
from django.core.files.storage import default_storage
from django.db.models import FileField
from django.utils import timezone

from ..models import Video
from .storage import EXCERPTS, excerpt_folder, stored_names

# A file is stored before its row is, so a young one may still get its row.
MIN_AGE = timedelta(days=1)


def orphans(stored_after: datetime | None = None) -> list[str]:
    """Only in the folders that Signary writes."""
    fields = [
        field
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, FileField)
    ]
    folders = {str(field.upload_to).strip("/") or f"{field.model._meta.model_name}s" for field in fields}
    # Listed first: a file that arrives meanwhile is then no orphan.
    names = {name for folder in folders for name in stored_names(folder)}
    for field in fields:
        names.difference_update(field.model._base_manager.values_list(field.name, flat=True).iterator())
    excerpts = set(stored_names(EXCERPTS))
    in_use = set(map(excerpt_folder, Video.objects.values_list("web", flat=True)))
    names.update(name for name in excerpts if name.rpartition("/")[0] not in in_use)
    found = []
    for name in sorted(names):
        try:
            stored = default_storage.get_modified_time(name)
        except FileNotFoundError:
            continue
        if stored < timezone.now() - MIN_AGE and (stored_after is None or stored > stored_after):
            found.append(name)
    return found


def sweep(names: list[str]) -> None:
    for name in names:
        default_storage.delete(name)
