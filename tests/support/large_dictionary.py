"""A made-up dictionary of any size: five references and ten corpus occurrences for each sign."""

import numpy as np
from django.db import transaction

from corpus.models import Occurrence, Recording, Sentence, Wording
from dictionary.models import Description, Dictionary, Reference, Sense, Sign, Translation, Vectors
from dictionary.starter.archive import STARTER, read_starter
from recognition.encoder import shipped_encoder
from recognition.motion import unit
from recognition.storage import vectors_from_bytes, vectors_to_bytes

REFERENCES, SENTENCE_SIGNS, SENTENCES_PER_RECORDING = 5, 10, 100
BATCH = 2000


@transaction.atomic
def large_dictionary(slug: str, count: int) -> Dictionary:
    """The first signs are the starter's. Each later one is a blend of two of those."""
    rng, starter, size = np.random.default_rng(0), read_starter(STARTER), shipped_encoder().size
    real = [sign for sign in starter.signs if sign.variants][:count]
    takes = [vectors_from_bytes(b"".join(each.vectors for each in sign.variants), size) for sign in real]
    parents = rng.integers(len(real), size=(count, 2))
    parents[: len(real)] = np.arange(len(real))[:, None]
    words = [
        real[first].gloss if number < len(real) else f"{real[first].gloss} {real[second].gloss} {number}"
        for number, (first, second) in enumerate(parents)
    ]
    dictionary = Dictionary.objects.create(slug=slug, name=slug, accepts_contributions=True)
    signs = Sign.objects.bulk_create((Sign(dictionary=dictionary, gloss=word) for word in words), BATCH)
    senses = Sense.objects.bulk_create((Sense(sign=sign) for sign in signs), BATCH)
    Translation.objects.bulk_create(
        (Translation(sense=sense, language="en", text=sense.sign.gloss) for sense in senses), BATCH
    )
    dictionary.topics.create(name="Every tenth").signs.add(*signs[::10])
    for take in range(REFERENCES):
        variants = [real[first].variants[0] for first in parents[:, 0]]
        references = Reference.objects.bulk_create(
            (
                Reference(sign=sign, key=str(take), figure=None if take else variant.figure or None)
                for sign, variant in zip(signs, variants, strict=True)
            ),
            BATCH,
        )
        blends = unit(
            np.array([[takes[each][take % len(takes[each])] for each in pair] for pair in parents]).sum(1)
        )
        Vectors.objects.bulk_create(
            (
                Vectors(reference=reference, encoder=starter.encoder, values=vectors_to_bytes(blend))
                for reference, blend in zip(references, blends, strict=True)
            ),
            BATCH,
        )
        Description.objects.bulk_create(
            (
                Description(reference=reference, describer=starter.describer, values=variant.description)
                for reference, variant in zip(references, variants, strict=True)
                if variant.description
            ),
            BATCH,
        )
    add_corpus(dictionary, signs, rng)
    dictionary.revise()
    return dictionary


def add_corpus(dictionary: Dictionary, signs: list[Sign], rng: np.random.Generator) -> None:
    # As in a real corpus, the commonest sign is a tenth of all.
    shares = 1 / np.arange(1, len(signs) + 1)
    said = rng.choice(len(signs), (len(signs), SENTENCE_SIGNS), p=shares / shares.sum())
    for first in range(0, len(said), SENTENCES_PER_RECORDING):
        lines = [[signs[each] for each in line] for line in said[first : first + SENTENCES_PER_RECORDING]]
        recording = Recording.objects.create(
            dictionary=dictionary, name=str(first), signer=f"S{first % 7000}"
        )
        sentences = Sentence.objects.bulk_create(
            Sentence(recording=recording, start=5000 * number, end=5000 * number + 4999)
            for number in range(len(lines))
        )
        Wording.objects.bulk_create(
            Wording(sentence=sentence, language="en", text=" ".join(sign.gloss for sign in line))
            for sentence, line in zip(sentences, lines, strict=True)
        )
        Occurrence.objects.bulk_create(
            Occurrence(
                recording=recording,
                sentence=sentence,
                sign=sign,
                label=sign.gloss,
                position=place,
                start=sentence.start + 400 * place,
                end=sentence.start + 400 * place + 300,
            )
            for sentence, line in zip(sentences, lines, strict=True)
            for place, sign in enumerate(line)
        )


def pages_of(dictionary: Dictionary) -> list[str]:
    """The sign in them is the corpus's commonest."""
    sign, slug = dictionary.signs.earliest("pk").pk, dictionary.slug
    public = ["", "browse/", "words/?q=about", "words/?q=abotu", "form/?area=head&hands=1", f"signs/{sign}/"]
    public += ["examples/", "examples/?q=about", "learn/", "quiz/read/", "contribute/", "live/"]
    api = ["", "signs/", "signs/?q=about", f"signs/{sign}/", f"signs/{sign}/examples/", "examples/?q=about"]
    admin = ["", "dictionary/sign/", "dictionary/sign/?q=about", f"dictionary/sign/{sign}/change/"]
    admin += ["dictionary/reference/", "corpus/recording/", "corpus/occurrence/"]
    admin += [f"workbench/{slug}/{page}" for page in ("", "minimal-pairs/", "signers/", "contributions/")]
    return [
        *(f"/d/{slug}/{page}" for page in public),
        *(f"/api/v1/dictionaries/{slug}/{page}" for page in api),
        *(f"/admin/{page}" for page in admin),
    ]
