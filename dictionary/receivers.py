from typing import Any

from django.db.models.fields.files import FieldFile
from django.dispatch import receiver
from django_cleanup.signals import cleanup_pre_delete

from .models import Video
from .videos.storage import delete_excerpts


@receiver(cleanup_pre_delete)
def delete_with_their_video(*, model_name: str, field_name: str, file: FieldFile, **others: Any) -> None:
    """When a video is deleted or converted again, the stretches that were cut from it go too."""
    if (model_name, field_name) == (Video._meta.label_lower, "web"):
        delete_excerpts(str(file))
