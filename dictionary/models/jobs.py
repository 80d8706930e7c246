from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .dictionaries import Dictionary
from .fields import RandomNameFileField


class JobQuerySet(models.QuerySet["Job"]):
    def for_list(self) -> "JobQuerySet":
        return self.select_related("editor").defer("report", "options", "plan")

    def in_effect(self) -> "JobQuerySet":
        """The imports that have written something and are not undone, the latest first."""
        return self.exclude(applied=None).exclude(state=Job.State.UNDONE).order_by("-applied", "-pk")


class Job(models.Model):
    """An import or an export: its files, its choices and how it went."""

    dictionary_path = "dictionary"

    class State(models.TextChoices):
        PREVIEW = "preview", _("Not confirmed")
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Stopped")
        UNDONE = "undone", _("Undone")

    dictionary = models.ForeignKey(
        Dictionary, models.CASCADE, related_name="jobs", verbose_name=_("dictionary")
    )
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("editor")
    )
    kind = models.CharField(_("kind"), max_length=20)  # as its handler is registered
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.PREVIEW)
    created = models.DateTimeField(_("started"), auto_now_add=True)
    title = models.TextField(blank=True)  # the names of its files
    language = models.CharField(max_length=12, blank=True)  # of the editor's interface, for its report
    options = models.JSONField(default=dict)
    task_id = models.CharField(max_length=64, blank=True)
    result = RandomNameFileField(blank=True)
    report = models.JSONField(default=dict)  # a `jobs.report.JobReport`
    plan = models.JSONField(default=dict)  # an `importing.plan.Plan`, until it has been applied
    confirmed = models.BooleanField(default=False)
    seen = models.CharField(max_length=64, blank=True)  # the fingerprint of the plan that was confirmed
    applied = models.DateTimeField(null=True)  # when an import began to write

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("job")
        verbose_name_plural = _("jobs")

    def __str__(self) -> str:
        return self.kind

    def get_absolute_url(self) -> str:
        return reverse("workbench:job", args=[self.dictionary.slug, self.pk])


class Upload(models.Model):
    """A file that a job still needs."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    file = RandomNameFileField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Journal(models.Model):
    """What one transaction of an import changed, apart from signs and recordings."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="journals")
    rows = models.JSONField()  # each an `editing.journal.RowChange`

    def __str__(self) -> str:
        return str(self.job)
