"""Suggesting what each tier of an ELAN file holds, whose it is, and which video shows them."""

import re
from collections import Counter, defaultdict
from collections.abc import Container

from dictionary.formats.languages import language_in
from dictionary.text import fold

from ..formats.transcript import Role, Tier, Transcript, without_suffix

HANDS = {"md", "mg", "droite", "gauche"}
GLOSS = re.compile(r"gloss?|lexem|\b(rh|lh)\b.*\bid\b")
NOT_GLOSS = re.compile(r"comment|note|mouth|mund|gram|\bpos\b")
TRANSLATION = re.compile(r"transl|traduc|ubersetz|vertaling|oversatt")
SIGNER = re.compile(r"(?<![a-z0-9])s\d{1,4}(?!\d)", re.IGNORECASE)
LETTER = re.compile(r"[_ -]([AB])$")
SIDE_OR_SIGNER = re.compile(r"\b([rlab]|s?\d+|rh|lh|right|left|md|mg|droite|gauche)\b")


def spaced(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(name)))


def suggest_roles(transcript: Transcript, glosses: Container[str], main_language: str) -> None:
    """`glosses` are the dictionary's own, case-folded."""
    twins = defaultdict(list)
    translated = dict[tuple[str, str], str]()
    for tier in transcript.tiers:
        name = spaced(tier.name)
        if named := SIGNER.search(tier.name) or LETTER.search(tier.name):
            tier.signer = tier.signer or named[named.lastindex or 0].upper()
        tier.language = tier.language or language_in(tier.name) or ("de" if "gebarde" in name else "")
        if TRANSLATION.search(name):
            tier.language = tier.language or ("fr" if "traduction" in name else "")
        elif (HANDS & set(name.split()) or GLOSS.search(name)) and not NOT_GLOSS.search(name):
            twins[tier.twin_of or tier.name].append(tier)
        elif family(tier) == "sentences":
            tier.role = Role.SPAN
    # A free translation before a literal one, and one for each signer and language.
    for tier in sorted(transcript.tiers, key=lambda each: "lit" in spaced(each.name)):
        if TRANSLATION.search(spaced(tier.name)) and translated.setdefault(
            (tier.signer, tier.language), family(tier)
        ) == family(tier):
            tier.role = Role.TRANSLATION

    # The DGS Korpus glosses each sign in German and in English. Both hands must use the same one.
    known: Counter[str] = Counter()
    for tier in (tier for tiers in twins.values() for tier in tiers):
        known[family(tier)] += sum(each.text.casefold() in glosses for each in tier.annotations)
    for tiers in twins.values():
        chosen = max(
            tiers, key=lambda each: (known[family(each)], (each.language == "de") == (main_language == "de"))
        )
        chosen.role = Role.GLOSS


def family(tier: Tier) -> str:
    return " ".join(SIDE_OR_SIGNER.sub("", spaced(tier.name)).split())


def suggest_video(transcript: Transcript, signer: str) -> str:
    """The one that is named after the signer, or after their tiers' letter; otherwise the first."""
    letters = {
        found[1] for tier in transcript.tiers if tier.signer == signer and (found := LETTER.search(tier.name))
    }
    patterns = [re.escape(signer) + r"(?![a-z0-9])"] if len(signer) > 1 else []
    for pattern in [*patterns, *(rf"(?<![a-z]){letter}\d*$" for letter in sorted(letters))]:
        for name in transcript.media:
            if re.search(pattern, without_suffix(name), re.IGNORECASE):
                return name
    return next(iter(transcript.media), transcript.name)
