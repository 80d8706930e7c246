"""Which stored recording a file corrects. Names alone do not decide: two sessions may each have an
`annotations.eaf` about a `video.mp4`.
"""

from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Q
from rapidfuzz.distance import Indel

from dictionary.models import Dictionary
from dictionary.references.withdrawal import signer_key

from ..models import Recording, Wording
from .parts import Part

# How much must be the same for a file to be a correction.
MIN_LIKENESS = 0.6
MIN_FOR_SAME_FILE = 0.2
MIN_FROM_ANOTHER_FOLDER = 0.8
UNRELATED = 0.3  # from another folder, it is then surely another recording
FEW = 3


@dataclass
class Candidate:
    recording: Recording
    likeness: float | None  # None where the file would replace nothing, as with another language
    is_sure: bool


def corrected_by(part: Part, folder: str, dictionary: Dictionary, taken: set[int]) -> Candidate | None:
    """`folder` is empty where it is not known. `taken` are the recordings that other parts correct."""
    named = Q(name=part.name) | Q(media=part.media) if part.media else Q(name=part.name)
    recordings = (each for each in dictionary.rows(Recording.objects.filter(named)) if each.pk not in taken)
    candidates = [found for each in recordings if (found := judged(each, part, folder))]
    return max(
        candidates,
        key=lambda each: (
            each.is_sure,
            has_signer(each.recording, part.signer),
            each.likeness or 0,
            each.recording.imported.get("folder") == folder,
            each.recording.name == part.name,
        ),
        default=None,
    )


def has_signer(recording: Recording, signer: str) -> bool:
    names = (recording.signer, recording.imported.get("signer", recording.signer))
    return signer_key(signer) in map(signer_key, names)


def judged(recording: Recording, part: Part, folder: str) -> Candidate | None:
    stored_folder = recording.imported.get("folder", "")
    is_same_folder = bool(folder) and folder == stored_folder
    is_elsewhere = bool(folder and stored_folder) and not is_same_folder
    is_same_name = recording.name == part.name
    likeness, size = likeness_of(recording, part)
    is_alike = (likeness or 0) >= (MIN_FROM_ANOTHER_FOLDER if is_elsewhere and is_same_name else MIN_LIKENESS)
    # Many signers are asked for the same sentences, but they do not sign them at the same times.
    is_same_take = is_alike and has_same_times(recording, part)
    if recording.signer and part.signer and not has_signer(recording, part.signer):
        # Its signer's code was corrected. A table with neither videos nor times cannot show that.
        is_filmed = bool(part.media) or any(tier.timed for tier in part.transcript.tiers)
        is_corrected = is_same_take and is_filmed and recording.media == part.media
        return Candidate(recording, likeness, is_sure=True) if is_corrected else None
    if is_alike:
        is_same_file = is_same_folder and recording.media == part.media
        return Candidate(recording, likeness, is_sure=is_same_take or is_same_file or not is_same_name)
    if recording.media != part.media or not (is_same_name or overlaps(recording, part)):
        return None
    if likeness is None:
        # Subtitles are often kept in a folder for each kind.
        return Candidate(recording, likeness, is_sure=not (is_elsewhere and is_same_name and part.media))
    if is_elsewhere and likeness < UNRELATED:
        return None
    is_akin = size <= FEW or likeness >= MIN_FOR_SAME_FILE
    return Candidate(recording, likeness, is_sure=is_same_name and is_same_folder and is_akin)


def spans_of(part: Part) -> set[tuple[int, int]]:
    annotations = (each for tier in part.sentence_tiers for each in tier.annotations)
    return {each[:2] for each in annotations} | {each[:2] for each in part.tokens or ()}


def has_same_times(recording: Recording, part: Part) -> bool:
    stored = {
        *recording.occurrences.values_list("start", "end"),
        *recording.sentences.values_list("start", "end"),
    }
    spans = spans_of(part)
    return 2 * len(stored & spans) >= min(len(stored), len(spans))


def overlaps(recording: Recording, part: Part) -> bool:
    """Two files may each annotate a stretch of one video."""
    spans = spans_of(part)
    within = {
        "start__lt": max((end for _start, end in spans), default=0),
        "end__gt": min((start for start, _end in spans), default=0),
    }
    return recording.occurrences.filter(**within).exists() or recording.sentences.filter(**within).exists()


def replaceable(recording: Recording, part: Part) -> tuple[list[str], list[str]]:
    """Its annotations and its sentences, of the kinds that the file has too."""
    wordings = Wording.objects.filter(
        sentence__recording=recording,
        typed=False,
        language__in=[each.language for each in part.sentence_tiers],
    )
    labels = recording.occurrences.order_by("position").values_list("label", flat=True)
    texts = wordings.order_by("language", "sentence__start").values_list("text", flat=True)
    return list(labels) if part.tokens is not None else [], list(texts)


def likeness_of(recording: Recording, part: Part) -> tuple[float | None, int]:
    """From 0 to 1, and how many stored annotations and sentences were compared."""
    labels, texts = replaceable(recording, part)
    if not labels and not texts:
        return None, 0
    new_labels = [each.label for each in part.tokens or ()] if labels else []
    tiers = sorted(part.sentence_tiers, key=lambda tier: tier.language)
    new_texts = [each.text for tier in tiers for each in tier.annotations if each.text] if texts else []
    words = Indel.normalized_similarity(
        " ".join([*labels, *texts]).split(), " ".join([*new_labels, *new_texts]).split()
    )
    # Work in progress: all that was there is still there, among much that is new.
    old = {*texts, *pairwise(labels)}
    new = {*new_texts, *pairwise(new_labels)}
    contained = len(old & new) / len(old) if old else 0
    return max(words, contained), len(labels) + len(texts)
