"""The steps that every import has."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from ..editing.journal import journal
from ..editing.resolver import Resolver
from ..formats.encodings import Decoder
from ..formats.files import FileError
from ..formats.zips import unzip
from ..jobs.report import JobReport
from ..models import Column, Dictionary, Job, Region, Sign, Topic
from ..text import fingerprint
from .new_signs import NEW_SIGNS
from .plan import Choices, Plan, Question, Uses

OwnChoices = TypeVar("OwnChoices", bound=Choices)
SETTINGS = ("written_languages", "vocabulary_name", "identifier_prefixes")  # those that an import may change


class PlanChanged(Exception):
    """It would now replace something else than the editor saw."""


class Importer(ABC, Generic[OwnChoices]):
    """Only `apply` writes, so the dictionary need not be saved before then."""

    kind: ClassVar[str]  # of its jobs
    choices_class: type[OwnChoices]
    resolver: Resolver
    overwrites: list[Any]  # each stored thing that the plan replaces, with what replaces it

    def __init__(self, dictionary: Dictionary, choices: OwnChoices, report: JobReport, scratch: Path) -> None:
        self.dictionary = dictionary
        self.choices = choices
        self.report = report
        self.scratch = scratch  # a folder that lasts as long as the import. Uploads lie in it
        self.decoder = Decoder(dictionary.languages, choices.encoding, report.encodings)
        self.plan = Plan()
        self.report_of_reading: dict[str, Any] = {}

    @abstractmethod
    def read(self, paths: list[Path]) -> None:
        """From files to plain data, without the database."""

    @abstractmethod
    def plan_changes(self) -> None:
        """Says in `plan` and `report` what `apply` will do."""

    @abstractmethod
    def apply(self, job: Job) -> None:
        """It can stop anywhere. Run again, it goes on from there."""

    def written_language(self) -> str:
        """That of the files, for a new dictionary."""
        return ""

    def make_plan(self) -> None:
        self.report_of_reading = self.report_of_reading or self.report.as_stored()
        self.report.restore(self.report_of_reading)
        self.plan = Plan()
        self.overwrites = []
        self.resolver = Resolver(self.dictionary)
        self.choices.is_first |= not self.dictionary.rows(Sign.objects.all()).exists()
        self.plan_changes()
        self.plan.fingerprint = fingerprint(self.overwrites)

    def check_plan(self, job: Job) -> None:
        if self.plan.open_questions or job.seen not in ("", self.plan.fingerprint):
            raise PlanChanged

    @property
    def publishes_unknown(self) -> bool:
        """Among signs that are already there, a name that matches none may well be a slip."""
        return not self.choices.draft and (self.choices.publish or self.choices.is_first)

    def unpacked(self, archive: Path) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            unzip(archive, folder, self.decoder)
        except FileError as error:
            raise FileError(f"{archive.name}: {error}") from None
        return folder

    def earlier_choices(self, name: str) -> Iterator[Any]:
        """One choice of each earlier import that was not undone, the latest first."""
        jobs = self.dictionary.rows(Job.objects.filter(state=Job.State.DONE)).order_by("-pk")
        return filter(None, jobs.values_list(f"options__{name}", flat=True))

    def ask(self, name: str, about: str, text: str, options: dict[str, str]) -> str:
        """The answer. While there is none, the first option, and the import cannot be applied."""
        question = Question(name, about, text, list(options.items()))
        asked = next((each for each in self.plan.questions if each.key == question.key), None)
        if asked is None:
            given = self.choices.answers
            remembered = (answers.get(question.key) for answers in self.earlier_choices("answers"))
            answer = given.get(question.key) or given.get(name) or next(filter(None, remembered), "")
            if answer in options:
                question.answer = given[question.key] = answer
            self.plan.questions.append(question)
        return (asked or question).answer or next(iter(options))

    def corrections(self, names: Iterable[str]) -> Uses:
        """Those of the last import of the same columns or tiers, and then this one's own."""
        self.choices.fields = sorted(set(names))
        jobs = self.dictionary.rows(Job.objects.filter(state=Job.State.DONE, kind=self.kind)).order_by("-pk")
        earlier = jobs.filter(options__fields=self.choices.fields).values_list("options__uses", flat=True)
        for name, use in (earlier.first() or {}).items():
            # Another session has the same tiers, and other signers.
            remembered = {key: value for key, value in use.items() if key != "signer"}
            self.choices.uses[name] = remembered | self.choices.uses.get(name, {})
        return self.choices.uses

    def note_drafts(self) -> None:
        self.overwrites.append(self.choices.is_first)
        if self.resolver.planned and not self.publishes_unknown and not self.choices.draft:
            self.report.notes.append(
                _("New signs are drafts, since their names match no sign of this dictionary.")
            )

    def recount_new_signs(self) -> None:
        """From now it counts those that are made: a file may yet fail, or another import be first."""
        if NEW_SIGNS in self.report.counts:
            self.report.reset(NEW_SIGNS)

    @contextmanager
    def journalled(self, job: Job) -> Iterator[None]:
        """A transaction in which changes to the dictionary's settings and lists of names can be undone."""
        labels = [(self.dictionary.rows(model.objects.all()), ()) for model in (Region, Topic, Column)]
        with transaction.atomic():
            self.dictionary.lock()
            with journal((Dictionary.objects.filter(pk=self.dictionary.pk), SETTINGS), *labels) as rows:
                yield
            if rows:
                job.journals.create(rows=rows)
