"""Translations for signs that have none, from the words in the sentences where they occur."""

from collections import Counter, defaultdict
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.editing.actions import edit_each, united
from dictionary.editing.entries import Entry
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Sign
from dictionary.text import stems_of, words_in

from .models import MAX_LABEL, Occurrence, Suggestion, Wording
from .words import gloss_as_word

MIN_TOGETHER = 2
MIN_STRENGTH = 0.2
MAX_WORDS = 3
RUNNER_UP = 0.7  # of the best word's strength
LIKE_THE_GLOSS = 0.5  # added where the gloss spells the word


def suggest_translations(dictionary: Dictionary, report: JobReport) -> None:
    suggestions = [each for language in dictionary.languages for each in suggestions_in(dictionary, language)]
    stored = Suggestion.objects.filter(sign__dictionary=dictionary, settled=False)
    with transaction.atomic():
        stored.delete()
        Suggestion.objects.bulk_create(suggestions, ignore_conflicts=True)
    report.count(gettext_noop("suggested translations"), stored.count())


def suggestions_in(dictionary: Dictionary, language: str) -> list[Suggestion]:
    """Strength is Dice's coefficient: high where the sign and the word seldom come apart."""
    stems = {}
    spellings = defaultdict[str, Counter[str]](Counter)
    wordings = Wording.objects.filter(sentence__recording__dictionary=dictionary, language=language)
    for sentence, text in wordings.values_list("sentence", "text").iterator():
        # The first word's capital says nothing of how it is spelt.
        words = [word if place else word.lower() for place, word in enumerate(words_in(text))]
        stems[sentence] = {stems_of(word, language)[0] for word in words}
        for word in words:
            spellings[stems_of(word, language)[0]][word] += 1
    sentences_with = Counter(stem for each in stems.values() for stem in each)
    wanting = dictionary.signs.exclude(senses__translations__language=language)
    sentences_of = defaultdict(set)
    for sign, sentence in (
        Occurrence.objects.filter(sign__in=wanting).values_list("sign", "sentence").iterator()
    ):
        if sentence in stems:
            sentences_of[sign].add(sentence)

    suggestions = []
    for sign, gloss in wanting.values_list("pk", "gloss"):
        sentences = sentences_of.get(sign, ())
        together = Counter(stem for sentence in sentences for stem in stems[sentence])
        named = {stems_of(word, language)[0] for word in words_in(gloss_as_word(gloss)) if len(word) > 2}
        strengths = {
            stem: 2 * count / (len(sentences) + sentences_with[stem]) + LIKE_THE_GLOSS * (stem in named)
            for stem, count in together.items()
            if count >= MIN_TOGETHER or stem in named
        }
        best = sorted(strengths.items(), key=lambda each: (-each[1], each[0]))[:MAX_WORDS]
        suggestions += [
            Suggestion(
                sign_id=sign,
                language=language,
                word=spellings[stem].most_common(1)[0][0][:MAX_LABEL],
                together=together[stem],
                strength=round(strength, 2),
            )
            for stem, strength in best
            if strength >= max(MIN_STRENGTH, RUNNER_UP * best[0][1])
        ]
    return suggestions


@transaction.atomic
def approve(suggestions: QuerySet[Suggestion], editor: User | None) -> int:
    words: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for sign, language, word in suggestions.values_list("sign", "language", "word"):
        words[sign][language].append(word)

    def translated(sign: int, entry: Entry) -> Entry:
        first, *others = entry.senses or [{}]
        more = {language: united(first.get(language, []), new) for language, new in words[sign].items()}
        return replace(entry, senses=[first | more, *others])

    edit_each(
        Sign.objects.filter(pk__in=suggestions.values("sign")),
        translated,
        editor,
        _("Approved a suggested translation"),
    )
    return suggestions.update(settled=True)
