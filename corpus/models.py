"""Times are milliseconds, as in the annotation file."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from dictionary.models import Dictionary, Job, Reference, Sense, Sign, Video
from dictionary.models.fields import PlainInMigrations
from dictionary.models.references import credit_line

from .words import terms_of

TO_THE_END = 2**31 - 1  # the end of a sentence that is its whole video
AROUND = 2000  # an example without a sentence is the sign, and this much on each side
MAX_LABEL = 200
MAX_NAME = 255
MAX_SENTENCE = 5000


class Recording(models.Model):
    """One signer's part of a corpus video."""

    dictionary_path = "dictionary"

    dictionary = models.ForeignKey(
        Dictionary, models.CASCADE, related_name="recordings", verbose_name=_("dictionary")
    )
    # A corrected file is known by these two: its own name, and those of the videos that it lists.
    name = models.CharField(_("name"), max_length=MAX_NAME, editable=False, db_index=True)
    media = models.CharField(max_length=MAX_NAME, blank=True, editable=False, db_index=True)
    signer = models.CharField(
        _("signer"), max_length=100, blank=True, help_text=_("Visitors see it, so use a code.")
    )
    video_name = models.CharField(_("name of the video file"), max_length=MAX_NAME, blank=True)
    video = models.ForeignKey(Video, models.SET_NULL, null=True, editable=False, related_name="recordings")
    offset = models.IntegerField(
        _("offset"),
        default=0,
        help_text=_("How many milliseconds of the video pass before the annotations' zero."),
    )
    source = models.CharField(_("source"), max_length=300, blank=True)
    licence = models.CharField(_("licence"), max_length=100, blank=True)
    published = models.BooleanField(_("published"), default=True)
    whole_video = models.BooleanField(
        _("publish the whole video"),
        default=False,
        help_text=_(
            "Visitors can then play all of it, hidden sentences too. Otherwise they get only its examples."
        ),
    )
    # What its file last said of the fields above. While it says the same, an editor's correction stays.
    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("recording")
        verbose_name_plural = _("recordings")

    def __str__(self) -> str:
        return f"{self.name} ({self.signer})" if self.signer else self.name

    @property
    def credit(self) -> str:
        return credit_line(self.source, self.licence)

    def on_video_clock(self, span: tuple[int, int]) -> tuple[int, int]:
        start, end = span
        return max(start + self.offset, 0), max(end + self.offset, 0)

    def media_url(self, part: str) -> str:
        return reverse("recording-video", args=[self.pk, part]) if self.video_id else ""


class Span(models.Model):
    start = models.PositiveIntegerField(_("start"))
    end = models.PositiveIntegerField(_("end"))

    class Meta:
        abstract = True


class SentenceQuerySet(models.QuerySet["Sentence"]):
    def public(self) -> "SentenceQuerySet":
        return self.filter(hidden=False, recording__published=True)


class Sentence(Span):
    dictionary_path = "recording__dictionary"

    recording = models.ForeignKey(
        Recording, models.CASCADE, related_name="sentences", verbose_name=_("recording")
    )
    hidden = models.BooleanField(_("hidden"), default=False)

    objects = SentenceQuerySet.as_manager()

    class Meta:
        verbose_name = _("sentence")
        verbose_name_plural = _("sentences")

    def __str__(self) -> str:
        return " / ".join(wording.text for wording in self.wordings.all()) or f"{self.start / 1000:.1f} s"


class TermsField(PlainInMigrations, models.TextField[str, str]):
    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        assert isinstance(model_instance, Wording)
        return terms_of(model_instance.text, model_instance.language)


class Wording(models.Model):
    """A sentence's translation."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="wordings", db_index=False)
    language = models.CharField(max_length=12)
    typed = models.BooleanField(default=False)  # by an editor, so no import replaces it
    terms = TermsField(editable=False)
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sentence", "language"], name="one_wording_per_language")
        ]

    def __str__(self) -> str:
        return self.text


class OccurrenceQuerySet(models.QuerySet["Occurrence"]):
    def public(self) -> "OccurrenceQuerySet":
        return self.filter(hidden=False, recording__published=True).exclude(sentence__hidden=True)


class Occurrence(Span):
    """One annotation. It has no sign if it is a depiction, a gesture or an unknown gloss."""

    dictionary_path = "recording__dictionary"

    recording = models.ForeignKey(
        Recording, models.CASCADE, related_name="occurrences", db_index=False, verbose_name=_("recording")
    )
    sentence = models.ForeignKey(Sentence, models.SET_NULL, null=True, related_name="occurrences")
    label = models.CharField(_("annotation"), max_length=MAX_LABEL)
    timed = models.BooleanField(default=True)  # if not, its span is its sentence's
    position = models.PositiveIntegerField(default=0)
    sign = models.ForeignKey(
        Sign, models.SET_NULL, null=True, blank=True, related_name="occurrences", verbose_name=_("sign")
    )
    sense = models.ForeignKey(
        Sense,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("sense"),
        help_text=_("Leave it empty, and the words of the translation decide."),
    )
    reassigned = models.BooleanField(default=False)  # by an editor, so no import links it anew
    pinned = models.BooleanField(
        _("pinned"), default=False, help_text=_("It comes first on the sign's page.")
    )
    hidden = models.BooleanField(_("hidden"), default=False, help_text=_("It is not on the sign's page."))

    objects = OccurrenceQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["recording", "start"])]
        verbose_name = _("example")
        verbose_name_plural = _("examples")

    def __str__(self) -> str:
        return self.label

    @property
    def shown_span(self) -> tuple[int, int]:
        if self.sentence:
            return min(self.sentence.start, self.start), max(self.sentence.end, self.end)
        return max(self.start - AROUND, 0), min(self.end + AROUND, TO_THE_END)


class CutReference(Span):
    """Where in a recording a reference was cut. It is public only while that stretch is."""

    reference = models.OneToOneField(Reference, models.CASCADE, primary_key=True, related_name="+")
    recording = models.ForeignKey(Recording, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.reference_id)


class RecordingChange(models.Model):
    """What an import did to one recording. It goes with the recording, so a withdrawal leaves no copy."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="recording_changes")
    recording = models.ForeignKey(Recording, models.CASCADE, related_name="changes")
    created = models.CharField(max_length=64, blank=True)  # its fingerprint then, if the import made it
    rows = models.JSONField(default=list)  # otherwise: each a `dictionary.editing.journal.RowChange`
    replaced_video = models.ForeignKey(Video, models.SET_NULL, null=True, related_name="replacements")

    def __str__(self) -> str:
        return str(self.recording)


class Rules(models.Model):
    """How a dictionary's annotators write. `linker.Linker` applies them."""

    dictionary_path = "dictionary"

    dictionary = models.OneToOneField(Dictionary, models.CASCADE, related_name="+")
    suffixes = models.TextField(
        _("endings to drop"),
        blank=True,
        default="*\n+\n^\n-1H\n-2H\n(...)",
        help_text=_("One to a line. (...) stands for anything in brackets."),
    )
    not_signs = models.TextField(
        _("beginnings that make no entry"),
        blank=True,
        default="DS(\nFS(\nFS-\nCL-\nG(\nGSIGN\nINDECIPHERABLE",
        help_text=_("One to a line: depictions, gestures and fingerspelling."),
    )

    def __str__(self) -> str:
        return str(self.dictionary)

    @classmethod
    def of(cls, dictionary: Dictionary) -> "Rules":
        return dictionary.rows(cls.objects.all()).first() or cls(dictionary=dictionary)


class Suggestion(models.Model):
    """A word that keeps a sign company in the corpus, for an editor to approve as its translation."""

    dictionary_path = "sign__dictionary"

    sign = models.ForeignKey(Sign, models.CASCADE, related_name="suggestions", verbose_name=_("sign"))
    language = models.CharField(_("language"), max_length=12)
    word = models.CharField(_("word"), max_length=MAX_LABEL)
    together = models.PositiveIntegerField(_("sentences with both"))
    strength = models.FloatField(_("strength"))
    settled = models.BooleanField(default=False)  # approved or rejected, and so never suggested again

    class Meta:
        ordering = ["-strength", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["sign", "language", "word"], name="one_suggestion_per_word")
        ]
        verbose_name = _("suggested translation")
        verbose_name_plural = _("suggested translations")

    def __str__(self) -> str:
        return self.word
