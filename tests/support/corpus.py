"""A made-up ELAN file, and what it links."""

from corpus.formats.elan import write_elan
from corpus.formats.transcript import Annotation, Tier, Transcript
from corpus.models import Occurrence
from tests.support.driving import written

RIGHT = [
    (100, 400, "cat"),
    (500, 900, "EAT-1H"),
    (950, 1400, "APPLE*"),
    (2100, 2500, "DS:ROUND"),
    (2600, 2900, "APPLE"),
    (3000, 3400, "PEAR(5)"),
]
LEFT = [(520, 880, "EAT"), (3500, 3800, "BOOK")]
SENTENCES = [(0, 1500, "The cat eats apples."), (2000, 3900, "Cider, and a <b>pear</b>.")]


def elan(path, right=RIGHT, left=LEFT, sentences=SENTENCES, media=None, **more):
    tiers = {"S001-MD": right, "S001-MG": left, "Translation": sentences} | more
    listed = [Tier(name, [Annotation(*each) for each in annotations]) for name, annotations in tiers.items()]
    return written(path, write_elan(Transcript("", listed, media or {"story.mp4": 0})))


def links(slug="demo"):
    return list(
        Occurrence.objects.filter(recording__dictionary__slug=slug)
        .order_by("start", "position")
        .values_list("sign__gloss", flat=True)
    )
