import uuid
from collections.abc import Iterable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

MAX_UPDATED_SIGNS = 2000
KEPT_REVISIONS = 1000
LANGUAGE_CODE = r"[a-z]{2,3}(?:-[a-z0-9]{2,8})?"

Rows = TypeVar("Rows", bound=models.QuerySet[Any])


class DictionaryQuerySet(models.QuerySet["Dictionary"]):
    def published(self) -> "DictionaryQuerySet":
        return self.filter(published=True)

    def edited_by(self, user: User | AnonymousUser) -> "DictionaryQuerySet":
        if not (user.is_active and user.is_staff):
            return self.none()
        return self.all() if user.is_superuser else self.filter(editors=user.pk)


class Dictionary(models.Model):
    """One sign language."""

    name = models.CharField(_("name"), max_length=100, help_text=_("The name of the sign language."))
    slug = models.SlugField(_("short name"), unique=True, help_text=_("It is part of every address."))
    iso_code = models.CharField(
        _("ISO 639-3 code"), max_length=3, blank=True, validators=[RegexValidator(r"\A[a-z]{3}\Z")]
    )
    written_languages = models.CharField(
        _("written languages"),
        max_length=200,
        default="en",
        help_text=_("Language codes, the main one first: fr, en"),
        validators=[RegexValidator(rf"(?i)\A{LANGUAGE_CODE}(?:[ ,;]+{LANGUAGE_CODE})*\Z")],
    )
    credit = models.TextField(_("credit and terms"), blank=True, help_text=_("Shown under every page."))
    published = models.BooleanField(
        _("published"), default=True, help_text=_("Untick to hide it from visitors.")
    )
    public_notes = models.BooleanField(
        _("public notes"), default=False, help_text=_("Tick to show visitors the notes of every sign.")
    )
    accepts_contributions = models.BooleanField(
        _("accept contributions"),
        default=False,
        help_text=_(
            "Visitors can send signs for you to review, and searches are counted, with no personal data."
        ),
    )
    editors = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        blank=True,
        related_name="dictionaries",
        verbose_name=_("editors"),
        help_text=_("They can sign in here, and work in this dictionary alone."),
    )
    # ELAN files name their vocabulary, so an imported name must be exported unchanged.
    vocabulary_name = models.CharField(max_length=200, blank=True, editable=False)
    # Where two sources gave one identifier to different signs, the later source's have one of these.
    identifier_prefixes = models.JSONField(default=list, editable=False)
    tuned_encoder = models.ForeignKey(
        "TunedEncoder", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Random, not a counter: a rollback or a restored backup must never bring an old value back to life.
    revision = models.UUIDField(default=uuid.uuid4, editable=False)

    objects = DictionaryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("dictionary")
        verbose_name_plural = _("dictionaries")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.revision = uuid.uuid4()
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("dictionary", args=[self.slug])

    @property
    def languages(self) -> list[str]:
        codes = self.written_languages.lower().replace(",", " ").replace(";", " ").split()
        return list(dict.fromkeys(codes))

    def add_languages(self, languages: Iterable[str]) -> None:
        if new := [language for language in dict.fromkeys(languages) if language not in self.languages]:
            # Those that do not fit keep their translations, and are not offered to visitors.
            self.written_languages = f"{', '.join(self.languages + new)},"[:200].rpartition(",")[0]
            self.save(update_fields=["written_languages", "revision"])

    def rows(self, rows: Rows) -> Rows:
        """Its own among these. Unlike a related manager it works before it is saved, as in a preview."""
        return rows.filter(**{rows.model.dictionary_path: self}) if self.pk else rows.none()

    def lock(self) -> None:
        """Until the transaction ends, the dictionary's other writers wait. Its row is read anew."""
        self.refresh_from_db(from_queryset=Dictionary.objects.select_for_update(no_key=True))

    def revise(self, signs: Iterable[int] | None = None) -> None:
        """Tell every worker that what it has cached is out of date: of these signs, or of all."""
        self.revision = Revision.add(self.pk, signs)


class Revision(models.Model):
    """One of a dictionary's latest changes, by which a worker updates its caches without a rebuild."""

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    before = models.UUIDField()
    after = models.UUIDField()
    signs = models.JSONField(null=True)  # None where anything may have changed

    def __str__(self) -> str:
        return str(self.after)

    @classmethod
    @transaction.atomic
    def add(cls, dictionary: int, signs: Iterable[int] | None) -> uuid.UUID:
        row = Dictionary.objects.filter(pk=dictionary)
        after = uuid.uuid4()
        before = row.select_for_update(no_key=True).values_list("revision", flat=True).get()
        row.update(revision=after)
        changed = None if signs is None else sorted(set(signs))
        added = cls.objects.create(
            dictionary_id=dictionary,
            before=before,
            after=after,
            signs=None if len(changed or ()) > MAX_UPDATED_SIGNS else changed,
        )
        if added.pk % KEPT_REVISIONS == 0:
            cls.objects.filter(pk__lt=added.pk - KEPT_REVISIONS).delete()
        return after

    @classmethod
    def changed_since(cls, revision: uuid.UUID, dictionary: Dictionary) -> set[int] | None:
        """The signs that differ between that revision and the dictionary's, if that is known."""
        log = cls.objects.filter(dictionary=dictionary).order_by("pk")
        changed: set[int] = set()
        for before, after, signs in log.filter(
            pk__gte=log.filter(before=revision).values("pk")[:1]
        ).values_list("before", "after", "signs"):
            if (
                before != revision
                or signs is None
                or len(changed := changed.union(signs)) > MAX_UPDATED_SIGNS
            ):
                break
            if (revision := after) == dictionary.revision:
                return changed
        return None


class TunedEncoder(models.Model):
    """An encoder fine-tuned on one dictionary's references."""

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="tuned_encoders")
    file = models.FileField(upload_to="encoders/")
    replaced = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    trained_on = models.JSONField(default=list)  # ids of references, which an evaluation must not search with
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.file)


class Site(models.Model):
    """What the host says of the site. There is at most one row."""

    name = models.CharField(_("name"), max_length=60, default="Signary")
    default_dictionary = models.ForeignKey(
        Dictionary,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("default dictionary"),
    )
    about = models.TextField(_("about"), blank=True, help_text=_("Who runs this site, and how to reach you."))
    privacy = models.TextField(
        _("privacy"), blank=True, help_text=_("Shown after Signary's own privacy notice.")
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]
        verbose_name = _("site settings")
        verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.first() or cls(pk=1)


class StarterState(models.Model):
    """What has been installed of the starter dictionary. There is at most one row."""

    dictionary = models.OneToOneField(Dictionary, models.SET_NULL, null=True, related_name="+")
    version = models.CharField(max_length=64)
    # Every key ever installed, to tell a deleted one from a new one.
    references = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.version
