from django.db import models
from django.utils.translation import gettext_lazy as _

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
    unchecked = models.BooleanField(default=False)  # an earlier release converted it, perhaps wrongly

    objects = VideoQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dictionary", "digest"], name="one_copy_of_a_video")]
        verbose_name = _("video")
        verbose_name_plural = _("videos")

    def __str__(self) -> str:
        return self.digest


class Withdrawal(models.Model):
    """A signer who took back their consent. It keeps a repeated import from bringing them back."""

    dictionary_path = "dictionary"

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="withdrawals")
    signer = models.CharField(max_length=100)
    other_names = models.JSONField(default=list)  # that their files gave them, before an editor's correction
    digests = models.JSONField(default=list)  # of their videos, clips and sentences, which may come unnamed
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.signer
