from django.db import models

from .dictionaries import Dictionary
from .fields import RandomNameFileField


class VideoQuerySet(models.QuerySet["Video"]):
    def unused(self) -> "VideoQuerySet":
        return self.filter(**{user.name: None for user in self.model._meta.related_objects})


class Video(models.Model):
    """A video as it was given, which only editors get, and as browsers play it."""

    dictionary_path = "dictionary"

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="videos")
    digest = models.CharField(max_length=100)
    original = RandomNameFileField()
    web = RandomNameFileField()
    poster = RandomNameFileField()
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
