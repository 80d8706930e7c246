"""What an import was told, and what it shows and asks before it writes."""

from dataclasses import dataclass, field

from ..models.references import CREDIT

Uses = dict[str, dict[str, str]]  # by the name of a column or a tier: its role, language or signer


@dataclass
class Choices:
    """Jobs store these as JSON, so a new field needs a default."""

    draft: bool = False
    publish: bool = False  # the signs that a video's name or an annotation makes
    encoding: str = ""
    signer: str = ""
    source: str = ""
    licence: str = ""
    uses: Uses = field(default_factory=dict)  # corrections of what was suggested
    answers: dict[str, str] = field(default_factory=dict)  # by the key of a question, or by its name
    # The import fills in these three, for those that follow it.
    paths: str = ""  # a command's, as a digest
    is_first: bool = False
    fields: list[str] = field(default_factory=list)

    @property
    def credit(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in CREDIT}


@dataclass
class Question:
    name: str
    about: str  # an answer is remembered for this name and this subject
    text: str
    options: list[tuple[str, str]]  # each a value and its meaning. The plan goes on with the first
    answer: str = ""

    @property
    def key(self) -> str:
        return f"{self.name}:{self.about}"


@dataclass
class Field:
    """A column, or the tiers of one name."""

    name: str
    sample: str
    role: str
    language: str = ""
    signer: str | None = None  # None for a lexicon's column, and empty where the tiers' signers differ


@dataclass
class Plan:
    """With the job's report, all that a preview shows."""

    problem: str = ""  # why nothing can be imported
    questions: list[Question] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    # What the import does where it was told nothing, by the name of the choice.
    defaults: dict[str, str | bool] = field(default_factory=dict)
    videos: list[tuple[str, list[str], str]] = field(default_factory=list)  # a signer, the choice, the chosen
    signers: list[str] = field(default_factory=list)  # whom its files show; "" for someone unnamed
    fingerprint: str = ""  # of all that it would replace

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]
