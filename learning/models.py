import hashlib
import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from dictionary.models import Dictionary, Reference, Sign
from dictionary.models.fields import RandomCharField, RandomNameFileField
from dictionary.models.lexicon import MAX_GLOSS


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def digest(secret: str) -> str:
    """What is stored of a secret, so that a copy of the database opens nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Learner(models.Model):
    """One browser, known by a cookie alone."""

    digest = models.CharField(max_length=64, unique=True)
    last_seen = models.DateField(auto_now=True)

    def __str__(self) -> str:
        return str(self.pk)


class WordList(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="lists")
    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    key = RandomCharField(max_length=32, unique=True, default=new_secret)  # whoever has it can read the list

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("word-list", args=[self.dictionary.slug, self.key])


class Item(models.Model):
    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="items", db_index=False)
    sign = models.ForeignKey(Sign, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["word_list", "sign"], name="one_item_per_sign")]

    def __str__(self) -> str:
        return str(self.sign)


class Progress(models.Model):
    """How well a learner knows a sign, one way round."""

    class Way(models.TextChoices):
        READ = "read", _("See a sign, choose the word")
        SIGN = "sign", _("See a word, sign it")

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="progress", db_index=False)
    sign = models.ForeignKey(Sign, models.CASCADE, related_name="+")
    way = models.CharField(max_length=4, choices=Way)
    due = models.DateTimeField()
    memory = models.JSONField()  # the FSRS card

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "way", "sign"], name="one_card_per_way")]

    def __str__(self) -> str:
        return f"{self.sign_id} {self.way}"


class Submission(models.Model):
    """What someone sent at one time, under one consent and one private link."""

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="submissions")
    digest = models.CharField(max_length=64, unique=True)
    consent = models.TextField()  # the words that they agreed to, in the language that they read
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("submission")
        verbose_name_plural = _("submissions")

    def __str__(self) -> str:
        return f"contributor {self.pk}"


class Contribution(models.Model):
    dictionary_path = "submission__dictionary"

    class Kind(models.TextChoices):
        RECORDED = "recorded", _("Recorded")
        FOUND = "found", _("This is my sign")
        MISSING = "missing", _("My sign is missing")

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Not used")

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="contributions")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    sign = models.ForeignKey(Sign, models.SET_NULL, null=True, related_name="+")
    word = models.CharField(max_length=MAX_GLOSS, blank=True)
    reference = models.ForeignKey(Reference, models.SET_NULL, null=True, related_name="+")
    # These are emptied once it is decided: the reference then holds what is kept.
    size = models.PositiveIntegerField(default=0)
    video = RandomNameFileField(blank=True)
    figure = models.BinaryField(default=b"")
    clip = models.BinaryField(default=b"")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.sign or self.word)


class Tally(models.Model):
    """A count, and nothing of who or when."""

    class Kind(models.TextChoices):
        PLACE = "place"  # of the result that a searcher chose; 0 if it was not among the ten
        WORD = "word"  # that no sign has

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="tallies", db_index=False)
    kind = models.CharField(max_length=5, choices=Kind)
    what = models.CharField(max_length=40)
    times = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dictionary", "kind", "what"], name="one_tally")]

    def __str__(self) -> str:
        return self.what
