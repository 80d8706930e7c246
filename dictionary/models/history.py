from django.conf import settings
from django.db import models

from .jobs import Job
from .lexicon import Sign


class Edit(models.Model):
    """One change to a sign. Both states are an `editing.entries.Entry`, as a dict."""

    dictionary_path = "sign__dictionary"

    sign = models.ForeignKey(Sign, models.CASCADE, related_name="edits")
    editor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(auto_now_add=True)
    comment = models.TextField(blank=True)
    before = models.JSONField(null=True)  # none for a new sign
    after = models.JSONField()
    by_import = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="edits")
    merged = models.ForeignKey(Sign, models.SET_NULL, null=True, related_name="+")  # into this sign
    # What else it changed, such as the examples that a merge moved: each an `editing.journal.RowChange`.
    rows = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.comment
