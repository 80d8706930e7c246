"""What an editor chooses in an import's preview. Columns, tiers and questions are named by their place."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from corpus.formats.transcript import ROLE_NAMES
from corpus.importing.link_plan import RULES
from dictionary.formats.encodings import OFFERED, shown_encoding
from dictionary.formats.languages import language_code
from dictionary.forms import ButtonField, LineField, PlainTextField
from dictionary.importing.plan import Field, Plan
from dictionary.lexicon_files.mapping import ROLES
from dictionary.models import Job
from dictionary.text import tidy

from ..job_kinds import JobKind

Options = dict[str, Any]  # a job's


class LanguageField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        code = language_code(text)
        if text and not code:
            raise forms.ValidationError(_("“%s” is not a language. Write a code such as fr.") % text[:40])
        return code


class PreviewForm(forms.Form):
    roles: dict[Any, Any] = {}
    ticks = ["draft", "publish"]

    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    confirm = ButtonField(required=False)
    draft = forms.BooleanField(label=_("Keep what is new as drafts"), required=False)
    publish = forms.BooleanField(label=_("Publish the signs that unknown names make"), required=False)
    encoding = forms.ChoiceField(
        label=_("Encoding of text that is not Unicode"),
        choices=[
            ("", _("That of the dictionary's languages")),
            *((each, shown_encoding(each)) for each in OFFERED),
        ],
        required=False,
    )

    def __init__(self, data: QueryDict | None, job: Job, plan: Plan) -> None:
        self.job = job
        self.plan = plan
        chosen = {name: value for name, value in job.options.items() if value is not None}
        super().__init__(data, initial=plan.defaults | chosen, label_suffix="")
        for place, field in enumerate(plan.fields):
            # A lexicon may have hundreds of columns, so the template writes these widgets itself.
            self.fields[f"role-{place}"] = forms.ChoiceField(
                choices=self.roles, initial=field.role, required=False
            )
            self.fields[f"language-{place}"] = LanguageField(initial=field.language, required=False)
            self.fields[f"signer-{place}"] = LineField(initial=field.signer, max_length=100, required=False)
        for place, question in enumerate(plan.questions):
            self.fields[f"answer-{place}"] = forms.ChoiceField(
                label=question.text,
                choices=question.options,
                initial=question.answer,
                widget=forms.RadioSelect,
                required=False,
            )

    def rows(self) -> list[tuple[Field, Any, Any, Any]]:
        return [
            (field, self[f"role-{place}"], self[f"language-{place}"], self[f"signer-{place}"])
            for place, field in enumerate(self.plan.fields)
        ]

    def questions(self) -> list[Any]:
        return [self[f"answer-{place}"] for place in range(len(self.plan.questions))]

    def tick_boxes(self) -> list[Any]:
        return [self[name] for name in self.ticks]

    def options(self) -> Options:
        """Only what the editor changed is kept, so the rest can follow from their answers."""
        cleaned = self.cleaned_data
        options = self.job.options | {"encoding": cleaned["encoding"]}
        options |= {name: cleaned[name] for name in self.ticks if name in self.changed_data}
        uses = dict(options.get("uses", {}))
        for place, field in enumerate(self.plan.fields):
            sent = {
                key: f"{key}-{place}"
                for key in ("role", "language", "signer")
                if f"{key}-{place}" in self.data
            }
            if field.signer is None:
                sent.pop("signer", None)
            if not cleaned[f"role-{place}"]:
                sent.pop("role", None)
            if changed := {key: cleaned[name] for key, name in sent.items() if name in self.changed_data}:
                uses[field.name] = uses.get(field.name, {}) | changed
        answers = {
            question.key: answer
            for place, question in enumerate(self.plan.questions)
            if (answer := cleaned[f"answer-{place}"])
        }
        return options | {"uses": uses, "answers": options.get("answers", {}) | answers}


class LexiconPreviewForm(PreviewForm):
    roles = ROLES
    ticks = ["draft", "erase", "overwrite"]

    erase = forms.BooleanField(label=_("Empty cells erase"), required=False)
    overwrite = forms.BooleanField(label=_("Replace what editors have changed here"), required=False)

    def options(self) -> Options:
        """A box means what it shows, so one does not follow the other as it does in a command."""
        boxes = {name: self.cleaned_data[name] for name in ("erase", "overwrite")}
        return super().options() | (boxes if self.plan.defaults else {})


class CorpusPreviewForm(PreviewForm):
    roles = ROLE_NAMES
    ticks = ["create", "publish", "draft"]

    create = forms.BooleanField(label=_("Make a sign of each unknown gloss"), required=False, initial=True)
    suffixes = PlainTextField(
        label=_("Endings to drop"),
        help_text=_("One to a line. (...) stands for anything in brackets."),
        widget=forms.Textarea({"rows": 5}),
        required=False,
    )
    not_signs = PlainTextField(
        label=_("Beginnings that make no entry"),
        help_text=_("One to a line: depictions, gestures and fingerspelling."),
        widget=forms.Textarea({"rows": 5}),
        required=False,
    )
    aliases = PlainTextField(
        label=_("Aliases"), widget=forms.Textarea({"rows": 5, "placeholder": "MUM = MOTHER"}), required=False
    )

    def __init__(self, data: QueryDict | None, job: Job, plan: Plan) -> None:
        super().__init__(data, job, plan)
        aliases = job.options.get("aliases", {})
        self.initial = {**self.initial, **job.options.get("rules", {})}
        self.initial["aliases"] = "\n".join(f"{alias} = {gloss}" for alias, gloss in aliases.items())
        for place, (title, videos, chosen) in enumerate(plan.videos):
            choices = [(video, video) for video in videos]
            self.fields[f"video-{place}"] = forms.ChoiceField(
                label=title, choices=choices, initial=chosen, required=False
            )

    def videos(self) -> list[Any]:
        return [self[f"video-{place}"] for place in range(len(self.plan.videos))]

    def rules(self) -> list[Any]:
        return [self[name] for name in (*RULES, "aliases")] if self.plan.fields else []

    def clean_aliases(self) -> dict[str, str]:
        aliases = {}
        for line in filter(str.strip, self.cleaned_data["aliases"].splitlines()):
            alias, equals, gloss = line.partition("=")
            if not (equals and alias.strip()):
                raise forms.ValidationError(_("Write “%s” like MUM = MOTHER.") % line[:40])
            aliases[tidy(alias)] = tidy(gloss)
        return aliases

    def options(self) -> Options:
        cleaned = self.cleaned_data
        options = super().options()
        changed = [name for name in self.changed_data if name in self.data]
        videos = {
            title: cleaned[f"video-{place}"]
            for place, (title, _videos, _chosen) in enumerate(self.plan.videos)
            if f"video-{place}" in changed
        }
        return options | {
            "videos": options.get("videos", {}) | videos,
            "rules": options.get("rules", {}) | {name: cleaned[name] for name in RULES if name in changed},
            "aliases": cleaned["aliases"],
        }


PREVIEW_FORMS: dict[str, type[PreviewForm]] = {
    JobKind.LEXICON: LexiconPreviewForm,
    JobKind.SIGNS: PreviewForm,
    JobKind.CORPUS: CorpusPreviewForm,
}
