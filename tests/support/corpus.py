"""A made-up ELAN file, and what it links."""

from corpus.formats.elan import write_elan
from corpus.formats.transcript import Annotation, Tier, Transcript
from corpus.models import Occurrence, Sentence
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


def tiers_file(path, tiers, media="talk.mp4"):
    """`tiers` has each one's texts, a second apart. A text may come with its vocabulary id."""

    def annotation(place, text):
        return Annotation(1000 * place, 1000 * place + 900, *([text] if isinstance(text, str) else text))

    listed = [Tier(name, [annotation(*each) for each in enumerate(texts)]) for name, texts in tiers.items()]
    return written(path, write_elan(Transcript("", listed, {media: 0})))


def srt(*texts, seconds=3):
    def time(second):
        return f"00:{int(second) // 60:02}:{second % 60:06.3f}".replace(".", ",")

    return "".join(
        f"{place + 1}\n{time(place * seconds)} --> {time((place + 0.9) * seconds)}\n{text}\n\n"
        for place, text in enumerate(texts)
    )


def sentences(slug="demo"):
    """Each one's translations."""
    rows = Sentence.objects.filter(recording__dictionary__slug=slug).order_by("recording", "start")
    return [{each.language: each.text for each in sentence.wordings.all()} for sentence in rows]
