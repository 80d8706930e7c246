"""What an editor chooses in an import's preview. A column's or a tier's fields are named by its place."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from corpus.formats.transcript import ROLE_NAMES, Role
from corpus.importing.corpus_import import CorpusChoices
from dictionary.formats.languages import language_code
from dictionary.forms import ButtonField, LineField, PlainTextField
from dictionary.lexicon_files.importer import LexiconChoices
from dictionary.lexicon_files.mapping import ROLES, Use
from dictionary.text import tidy

VIDEO_PREFIX = "video:"


class LanguageField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        code = language_code(text)
        if text and not code:
            raise forms.ValidationError(_("“%s” is not a language. Write a code such as fr.") % text[:40])
        return code


class PreviewForm(forms.Form):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["import"] = ButtonField(required=False)

    @property
    def is_confirmed(self) -> bool:
        return bool(self.cleaned_data["import"])


class LexiconPreviewForm(PreviewForm):
    draft = forms.BooleanField(required=False)
    erase = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, columns: list[str]) -> None:
        super().__init__(data)
        self.columns = columns
        for place in range(len(columns)):
            self.fields[f"role-{place}"] = forms.ChoiceField(choices=ROLES, required=False)
            self.fields[f"language-{place}"] = LanguageField(required=False)

    def choices(self) -> LexiconChoices:
        cleaned = self.cleaned_data
        mapping = {
            column: Use(cleaned[f"role-{place}"] or "columns", cleaned[f"language-{place}"])
            for place, column in enumerate(self.columns)
        }
        return LexiconChoices(mapping, draft=cleaned["draft"], erase=cleaned["erase"])


@dataclass(frozen=True)
class TierRow:
    """The tiers of one name. They are mapped together, so a hundred files take no longer than one."""

    name: str
    count: int
    sample: str
    role: Role
    language: str
    signer: str  # empty where they differ


class CorpusPreviewForm(PreviewForm):
    suffixes = PlainTextField(required=False)
    not_signs = PlainTextField(required=False)
    aliases = PlainTextField(required=False)
    unknown = forms.ChoiceField(choices=[("create", "create"), ("list", "list")], required=False)

    def __init__(self, data: QueryDict, tiers: list[TierRow]) -> None:
        super().__init__(data)
        self.tiers = tiers
        for place in range(len(tiers)):
            self.fields[f"role-{place}"] = forms.ChoiceField(choices=ROLE_NAMES, required=False)
            self.fields[f"language-{place}"] = LanguageField(required=False)
            self.fields[f"signer-{place}"] = LineField(required=False)
        # Which signers there are depends on the other fields.
        self.video_fields = [name for name in data if name.startswith(VIDEO_PREFIX)]
        for name in self.video_fields:
            self.fields[name] = PlainTextField(required=False)

    def clean_aliases(self) -> dict[str, str]:
        aliases = {}
        for line in self.cleaned_data["aliases"].splitlines():
            if line.strip():
                alias, _equals, gloss = line.partition("=")
                aliases[tidy(alias)] = tidy(gloss)
        return aliases

    def choices(self, of_upload: CorpusChoices) -> CorpusChoices:
        cleaned = self.cleaned_data
        return replace(
            of_upload,
            tiers={tier.name: self.tier_choices(place, tier) for place, tier in enumerate(self.tiers)},
            videos={name.removeprefix(VIDEO_PREFIX): cleaned[name] for name in self.video_fields},
            rules={"suffixes": cleaned["suffixes"], "not_signs": cleaned["not_signs"]},
            create=cleaned["unknown"] == "create",
            aliases=cleaned["aliases"],
        )

    def tier_choices(self, place: int, tier: TierRow) -> dict[str, str]:
        chosen = {
            "role": self.cleaned_data[f"role-{place}"] or str(Role.NONE),
            "language": self.cleaned_data[f"language-{place}"],
        }
        signer = self.cleaned_data[f"signer-{place}"]
        if signer != tier.signer:
            chosen["signer"] = signer
        return chosen
