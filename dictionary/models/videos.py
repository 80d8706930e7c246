import uuid
from pathlib import PurePath

from django.db import models
from django.utils.text import slugify

from .dictionaries import Dictionary


def generated_name(row: models.Model, name: str) -> str:
    """Nothing of a gloss or a file's own name is in it, so no edit ever touches a file."""
    token = uuid.uuid4().hex
    return f"{row._meta.model_name}s/{token[:2]}/{token}.{slugify(PurePath(name).suffix)[:8] or 'bin'}"


class VideoQuerySet(models.QuerySet["Video"]):
    def unused(self) -> "VideoQuerySet":
        return self.filter(**{user.name: None for user in self.model._meta.related_objects})


class Video(models.Model):
    """A video as it was given, which only editors get, and as browsers play it."""

    dictionary_path = "dictionary"

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="videos")
    digest = models.CharField(max_length=100)
    original = models.FileField(upload_to=generated_name)
    web = models.FileField(upload_to=generated_name)
    poster = models.FileField(upload_to=generated_name)
    milliseconds = models.PositiveIntegerField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    objects = VideoQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dictionary", "digest"], name="one_copy_of_a_video")]

    def __str__(self) -> str:
        return self.digest


class Withdrawal(models.Model):
    """A signer who took back their consent. It keeps a repeated import from bringing them back."""

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="withdrawals")
    signer = models.CharField(max_length=100)
    digests = models.JSONField(default=list)  # of their videos and clips, which may come again unnamed
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.signer
