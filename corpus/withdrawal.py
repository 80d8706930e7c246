"""A withdrawn signer's recordings, and the same sentences where they come without the name."""

from dictionary.models import Dictionary
from dictionary.references.withdrawal import Holding, signer_key

from .copies import digests_of, is_copy, said_in


def recordings_of(dictionary: Dictionary, signer: str) -> Holding:
    recordings = list(dictionary.recordings.all())
    own = [each for each in recordings if signer_key(each.signer) == signer_key(signer)]
    digests: set[str] = set()
    for recording in own:
        sentences, annotations = said_in(recording)
        digests.update(*digests_of(recording.video_name, sentences, are_sentences=True))
        digests.update(*digests_of(recording.video_name, annotations, are_sentences=False))
    videos = {each.video_id for each in own if each.video_id}
    own += [
        each
        for each in (recordings if own else ())
        if not each.signer and (each.video_id in videos or is_copy(each.video_name, *said_in(each), digests))
    ]
    rows = dictionary.recordings.filter(pk__in=[each.pk for each in own])
    shown_in = {
        *rows.values_list("video", flat=True),
        *rows.values_list("changes__replaced_video", flat=True),
    }
    # An editor may have replaced the name in their files by a code. A name such as A is others' too.
    others = [each for each in recordings if each not in own]
    in_use = {name for each in others for name in (each.signer, each.imported.get("signer"))}
    names = {
        name for each in own if (name := each.imported.get("signer", "")) not in in_use and len(name) > 2
    }
    return Holding(rows, [video for video in shown_in if video], digests, names)
