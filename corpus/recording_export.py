"""A recording as the tiers of an ELAN file, or as rows of a table."""

from collections import defaultdict
from itertools import count

from django.db.models import Exists, OuterRef, Q
from msgspec.structs import replace

from dictionary.editing.entries import stored_senses

from .formats.curation import CuratedOccurrence, CuratedSentence, Curation, write_curation
from .formats.transcript import Annotation, Tier
from .models import TO_THE_END, Occurrence, Recording, Sentence


def on_table_clock(recording: Recording, span: tuple[int, int]) -> tuple[int, int]:
    """A table has no offset."""
    start, end = recording.on_video_clock(span)
    return start, TO_THE_END if span[1] == TO_THE_END else end


def curation_of(recording: Recording, *, as_table: bool = False) -> Curation:
    def span_of(row: Sentence | Occurrence) -> tuple[int, int]:
        return on_table_clock(recording, (row.start, row.end)) if as_table else (row.start, row.end)

    curation = Curation(recording.name, recording.media, recording.published, recording.whole_video)
    sentences = recording.sentences.filter(Q(hidden=True) | Q(wordings__typed=True)).distinct()
    for sentence in sentences.prefetch_related("wordings"):
        typed = [each.language for each in sentence.wordings.all() if each.typed]
        curation.sentences.append(CuratedSentence(*span_of(sentence), sentence.hidden, typed))
    curated = Q(hidden=True) | Q(pinned=True) | Q(reassigned=True) | Q(sense__isnull=False)
    # In a table, a sign that occurs twice in a sentence is told apart by its order alone.
    twins = recording.occurrences.filter(start=OuterRef("start"), sign=OuterRef("sign")).filter(curated)
    for each in (
        recording.occurrences.filter(curated | Exists(twins)).select_related("sign").order_by("position")
    ):
        gloss = each.sign.gloss if each.sign else ""
        senses = {pk: number for number, pk in enumerate(stored_senses([each.sign_id])[each.sign_id or 0], 1)}
        curation.occurrences.append(
            CuratedOccurrence(
                *span_of(each),
                label=(gloss if as_table else "") or each.label,
                hidden=each.hidden,
                pinned=each.pinned,
                sense=senses.get(each.sense_id or 0, 0),
                reassigned=gloss if each.reassigned else None,
            )
        )
    return curation


def part_of(curation: Curation, span: tuple[int, int]) -> Curation:
    return replace(
        curation,
        sentences=[each for each in curation.sentences if (each.start, each.end) == span],
        occurrences=[each for each in curation.occurrences if (each.start, each.end) == span],
    )


def table_rows(recording: Recording, video: str, languages: list[str]) -> list[list[str]]:
    glosses = defaultdict(list)
    for each in recording.occurrences.select_related("sign").order_by("position"):
        glosses[each.start, each.end].append(each.sign.gloss if each.sign else each.label)
    texts = {
        (each.start, each.end): {wording.language: wording.text for wording in each.wordings.all()}
        for each in recording.sentences.prefetch_related("wordings")
    }
    curation = curation_of(recording, as_table=True)
    return [
        [
            video,
            *("" if time == TO_THE_END else str(time / 1000) for time in on_table_clock(recording, span)),
            "".join(f"{gloss}; " for gloss in glosses.get(span, ())),
            recording.signer,
            recording.source,
            recording.licence,
            *(texts.get(span, {}).get(code, "") for code in languages),
            write_curation(part_of(curation, on_table_clock(recording, span))),
        ]
        for span in sorted({*glosses, *texts})
    ]


def tiers_of(recording: Recording) -> list[Tier]:
    tiers: dict[str, Tier] = {}

    def add(kind: str, annotation: Annotation, language: str = "") -> None:
        # What overlaps goes to a further tier, as the other hand does.
        for lane in count(1):
            name = f"{kind} {lane}" if lane > 1 else kind
            tier = tiers.setdefault(name, Tier(name, [], signer=recording.signer, language=language))
            if not tier.annotations or tier.annotations[-1].end <= annotation.start:
                tier.annotations.append(annotation)
                return

    for each in recording.occurrences.order_by("position").values_list(
        "start", "end", "label", "sign__source_id"
    ):
        add("Gloss", Annotation(*each[:3], each[3] or ""))
    for sentence in recording.sentences.order_by("start").prefetch_related("wordings"):
        add("Sentences", Annotation(sentence.start, sentence.end, ""))
        for wording in sentence.wordings.all():
            add(
                f"Translation ({wording.language})",
                Annotation(sentence.start, sentence.end, wording.text),
                wording.language,
            )
    return list(tiers.values())
