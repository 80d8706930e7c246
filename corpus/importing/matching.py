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
    folders = {recording.imported.get("folder", ""), folder}
    is_elsewhere = "" not in folders and len(folders) == 2
    is_same_media = recording.media == part.media
    is_same_name = recording.name == part.name
    likeness, size = likeness_of(recording, part)
    is_alike = (likeness or 0) >= (MIN_FROM_ANOTHER_FOLDER if is_elsewhere and is_same_name else MIN_LIKENESS)
    if recording.signer and part.signer and not has_signer(recording, part.signer):
        # A signer's code was corrected. In a table with no videos, two signers may sign the same sentence.
        is_filmed = bool(part.media) or any(tier.timed for tier in part.transcript.tiers)
        return (
            Candidate(recording, likeness, is_sure=True) if is_filmed and is_same_media and is_alike else None
        )
    if is_alike:
        return Candidate(recording, likeness, is_sure=True)
    if not is_same_media or not (is_same_name or overlaps(recording, part)):
        return None
    if likeness is None:
        return Candidate(recording, likeness, is_sure=True)
    if is_elsewhere and likeness < UNRELATED:
        return None
    is_same_file = is_same_name and bool(folder) and len(folders) == 1
    return Candidate(recording, likeness, is_same_file and (size <= FEW or likeness >= MIN_FOR_SAME_FILE))


def overlaps(recording: Recording, part: Part) -> bool:
    """Two files may each annotate a stretch of one video."""
    spans = [*(part.tokens or ()), *(each for tier in part.sentence_tiers for each in tier.annotations)]
    within = {
        "start__lt": max((each.end for each in spans), default=0),
        "end__gt": min((each.start for each in spans), default=0),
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
    contained = len(old & new) / min(len(old), len(new)) if old and new else 0
    return max(words, contained), len(labels) + len(texts)
