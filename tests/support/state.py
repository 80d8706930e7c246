"""All that a dictionary holds, to compare before and after."""

from corpus.models import Occurrence, Recording, Rules, Sentence, Wording
from dictionary.editing.entries import entries_of
from dictionary.models import Dictionary, Reference, Sign


def state_of(dictionary):
    signs = Sign.with_deleted.filter(dictionary=dictionary)
    recordings = Recording.objects.filter(dictionary=dictionary)
    references = Reference.objects.filter(sign__in=signs)
    tables = {
        "settings": Dictionary.objects.filter(pk=dictionary.pk).values(
            "written_languages", "identifier_prefixes"
        ),
        "deleted": signs.exclude(deleted=None).values("pk", "merged_into"),
        "references": references.values(
            "pk", "sign", "signer", "source", "licence", "published", "withheld", "video"
        ),
        "videos": dictionary.videos.values("pk"),
        "recordings": recordings.values(
            "pk", "name", "signer", "source", "licence", "video", "published", "offset"
        ),
        "sentences": Sentence.objects.filter(recording__in=recordings).values(),
        "wordings": Wording.objects.filter(sentence__recording__in=recordings).values(),
        "occurrences": Occurrence.objects.filter(recording__in=recordings).values(),
        "rules": Rules.objects.filter(dictionary=dictionary).values(),
        **{name: getattr(dictionary, name).values("name") for name in ("regions", "topics", "columns")},
    }
    return {
        "entries": entries_of(signs),
        **{name: list(rows.order_by("pk")) for name, rows in tables.items()},
    }
