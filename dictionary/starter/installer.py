"""Putting the starter dictionary into a site, and updating its fitted parts after an upgrade."""

import hashlib
import tomllib
from pathlib import Path

from django.db import transaction

from ..editing.resolver import Resolver
from ..models import Dictionary, Reference, Relation, Sense, Sign, StarterState, Translation, Vectors
from ..references.indexing import store_descriptions
from .archive import STARTER, Starter, StarterSign, Variant, read_starter

SLUG = "asl"
TOPICS = STARTER.with_name("topics.toml")
CREDIT = (
    "Signs and figures are computed from WLASL (Dongxu Li, Cristian Rodriguez, Xin Yu and Hongdong Li, "
    "2020), under the Computational Use of Data Agreement 1.0. No commercial use."
)


@transaction.atomic
def install_starter(path: Path = STARTER) -> None:
    version = hashlib.sha256(path.read_bytes()).hexdigest()
    state, is_new = StarterState.objects.select_for_update().get_or_create(pk=1)
    if state.version == version:
        return
    starter = read_starter(path)
    if is_new and not Dictionary.objects.filter(slug=SLUG).exists():
        state.dictionary = create_lexicon(starter)
        add_topics(state.dictionary)
    # Without a dictionary here, the host has deleted it or had their own by that name.
    if state.dictionary:
        update_references(state.dictionary, starter, installed=set(state.references))
        state.dictionary.revise()
    state.version = version
    state.references = sorted({*state.references, *(key for sign in starter.signs for key in keyed(sign))})
    state.save()


def source_id(sign: StarterSign) -> str:
    return f"wlasl:{sign.gloss}"


def keyed(sign: StarterSign) -> dict[str, Variant]:
    return {f"{source_id(sign)}:{number}": variant for number, variant in enumerate(sign.variants)}


def create_lexicon(starter: Starter) -> Dictionary:
    dictionary = Dictionary.objects.create(
        slug=SLUG, name="American Sign Language", iso_code="ase", credit=CREDIT
    )
    signs = {
        sign.gloss: Sign(dictionary=dictionary, gloss=sign.gloss, source_id=source_id(sign))
        for sign in starter.signs
    }
    Sign.objects.bulk_create(signs.values())
    senses = Sense.objects.bulk_create(Sense(sign=sign) for sign in signs.values())
    Translation.objects.bulk_create(
        Translation(sense=sense, language="en", text=word)
        for sense, sign in zip(senses, starter.signs, strict=True)
        for word in sign.words
    )
    Relation.objects.bulk_create(
        Relation(sign=signs[sign.gloss], other=signs[other], kind=Relation.Kind.SYNONYM)
        for sign in starter.signs
        for other in sign.synonyms
        if sign.gloss < other
    )
    return dictionary


def identified_signs(dictionary: Dictionary) -> dict[str, int]:
    """A merged sign's identifier leads to the sign that it went into."""
    resolver = Resolver(dictionary)
    signs = {identifier: resolver.by_identifier(identifier).signs[0] for identifier in resolver.identifiers}
    return {identifier: sign for identifier, sign in signs.items() if sign not in resolver.deleted}


def add_topics(dictionary: Dictionary) -> None:
    signs = identified_signs(dictionary)
    for name, words in tomllib.loads(TOPICS.read_text("utf-8")).items():
        if members := {signs.get(f"wlasl:{word.replace('_', ' ')}") for word in words.split()} - {None}:
            topic, _is_new = dictionary.topics.get_or_create(name=name, defaults={"model_labelled": True})
            topic.signs.add(*filter(None, members))


def update_references(dictionary: Dictionary, starter: Starter, installed: set[str]) -> None:
    """Only computed references change, and one that an editor deleted stays deleted."""
    computed = Reference.objects.filter(sign__dictionary=dictionary, computed=True)
    outdated = {reference.key: reference for reference in computed}
    signs = identified_signs(dictionary)
    updated = []
    for sign in starter.signs:
        for key, variant in keyed(sign).items():
            reference = outdated.pop(key, None)
            if reference is None and key not in installed and source_id(sign) in signs:
                reference = Reference(sign_id=signs[source_id(sign)], key=key, computed=True)
            if reference:
                reference.figure = variant.figure or None
                updated.append((reference, variant))
    Vectors.objects.filter(reference__in=computed).delete()
    computed.filter(key__in=outdated).delete()
    Reference.objects.bulk_create(
        [reference for reference, _variant in updated],
        update_conflicts=True,
        update_fields=["figure"],
        unique_fields=["sign", "key"],
    )
    Vectors.objects.bulk_create(
        Vectors(reference=reference, encoder=starter.encoder, values=variant.vectors)
        for reference, variant in updated
    )
    store_descriptions(starter.describer, {each.pk: variant.description for each, variant in updated})
