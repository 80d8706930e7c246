"""Suggesting what each tier of an ELAN file holds, whose it is, and which video shows them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from dictionary.formats.languages import language_code, language_in, names
from dictionary.text import fold

from ..formats.transcript import Role, Tier, Transcript, without_suffix

GLOSS = re.compile(r"gloss?|lexem|\b(rh|lh)\b.*\bid\b|\b(md|mg|droite|gauche)\b")
NOT_GLOSS = re.compile(r"comment|note|mouth|mund|gram|\bpos\b")
TRANSLATION = re.compile(r"transl|traduc|ubersetz|vertaling|oversatt")
TELLING_WORDS = {"gebarde": "de", "traduction": "fr"}  # of the DGS Korpus and LSFB, for their language
LITERAL = re.compile(r"\blit")
SIGNER = re.compile(
    r"(?<![a-z0-9])(?:s|(?:signer|participant|informant|speaker)[ _-]?)\d{1,4}(?!\d)", re.IGNORECASE
)
LETTER = re.compile(r"[_ -]([AB])$")
HAND = (
    r"r|l|rh|lh|right|left|md|mg|droite|gauche|rechts|links|derecha|izquierda|direita|esquerda"
    r"|(?:non ?)?dom(?:inant)?|strong|weak|hand|main|mano"
)
SIDE_OR_SIGNER = re.compile(rf"\b(?:{HAND}|[abs]|\d+|signer|participant|informant|speaker)\b")
FILLERS = re.compile(rf"\b(?:{HAND}|id|sign|signs|signbank|into|in|free|lit\w*|tier)\b")


def spaced(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(name)))


def family(tier: Tier) -> str:
    return " ".join(SIDE_OR_SIGNER.sub("", spaced(tier.name)).split())


def language_of(tier: Tier) -> str:
    name = spaced(tier.name)
    # MG is the left hand here, and not Malagasy.
    named = language_in(re.sub(rf"(?i)[(\[](?:{HAND})[)\]]", "", tier.name))
    implied = next((code for word, code in TELLING_WORDS.items() if word in name), "")
    return tier.language or named or implied


def holds_sentences(tier: Tier) -> bool:
    """And not their numbers, or nothing."""
    texts = [each.text for each in tier.annotations]
    worded = [
        text
        for text in texts
        if sum(map(str.isalpha, text)) > max(len(text) / 2, 1) and not text[-1].isdigit()
    ]
    return len(worded) > len(texts) / 2


def suggest_roles(transcript: Transcript, is_known: Callable[[str], bool], main_language: str) -> None:
    """`is_known` tells the dictionary's own glosses."""
    glosses = []
    translations = []
    for tier in transcript.tiers:
        name = spaced(tier.name)
        if named := SIGNER.search(tier.name) or LETTER.search(tier.name):
            tier.signer = tier.signer or named[named.lastindex or 0].upper()
        tier.language = language_of(tier)
        is_sentences = family(tier) in ("sentence", "sentences")
        if TRANSLATION.search(name) or (family(tier) in names() and holds_sentences(tier)):
            translations.append(tier)
        elif GLOSS.search(name) and not NOT_GLOSS.search(name):
            glosses.append(tier)
        elif is_sentences and holds_sentences(tier):
            translations.append(tier)
        elif is_sentences:
            tier.role = Role.SPAN
    name_signers(glosses, translations)
    choose_translations(translations, main_language)
    choose_glosses(glosses, is_known, main_language)


def remainder(tier: Tier) -> str:
    """What its name has besides its role, language and hand."""
    words = FILLERS.sub("", spaced(tier.name)).split()
    return " ".join(
        word
        for word in words
        if not (
            GLOSS.search(word)
            or TRANSLATION.search(word)
            or (tier.language and language_code(word) == tier.language)
        )
    )


def name_signers(glosses: list[Tier], translations: list[Tier]) -> None:
    """`Gloss Anna` with `Translation Anna`, and the same for Bert."""
    unsigned = [[tier for tier in tiers if not tier.signer] for tiers in (glosses, translations)]
    shared = ({*map(remainder, unsigned[0])} & {*map(remainder, unsigned[1])}) - {""}
    for tier in (*unsigned[0], *unsigned[1]) if len(shared) > 1 else ():
        if remainder(tier) in shared:
            tier.signer = remainder(tier).upper()


def unsure_signers(transcript: Transcript) -> dict[str, list[Tier]]:
    """Gloss tiers that differ by a word which may name a signer, by that word."""
    by_word = defaultdict(list)
    for tier in transcript.in_role(Role.GLOSS):
        if not tier.signer and remainder(tier):
            by_word[remainder(tier).upper()].append(tier)
    return by_word if len(by_word) > 1 else {}


def choose_translations(tiers: list[Tier], main_language: str) -> None:
    """One for each signer and language: a free one before a literal one, and either before `Sentences`."""

    def rank(tier: Tier) -> tuple[bool, bool]:
        return family(tier).startswith("sentence"), bool(LITERAL.search(spaced(tier.name)))

    chosen: dict[tuple[str, str], str] = {}
    for tier in sorted(tiers, key=rank):
        if chosen.setdefault((tier.signer, tier.language or main_language), family(tier)) == family(tier):
            tier.role = Role.TRANSLATION


def choose_glosses(tiers: list[Tier], is_known: Callable[[str], bool], main_language: str) -> None:
    """A corpus may gloss each sign in two languages. Every signer and hand must use the same one."""
    known: Counter[str] = Counter()
    twins = defaultdict(list)
    for tier in tiers:
        known[family(tier)] += sum(is_known(each.text) for each in tier.annotations)
        twins[tier.twin_of or tier.name].append(tier)

    def fit(tier: Tier) -> tuple[int, bool, bool]:
        return known[family(tier)], tier.language == main_language, not tier.language

    by_signer = defaultdict(list)
    for same in twins.values():
        best = max(same, key=fit)
        by_signer[best.signer].append(best)
    language = max(tiers, key=fit).language if tiers else ""
    for own in by_signer.values():
        languages = {tier.language for tier in own}
        used = language if language in languages else max(own, key=fit).language
        for tier in own:
            if tier.language == used:
                tier.role = Role.GLOSS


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
