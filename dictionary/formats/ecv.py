"""ELAN's external controlled vocabularies."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from django.utils import timezone
from django.utils.translation import gettext as _

from ..text import plain_text
from .files import FileError, read_xml
from .languages import iso_639_3, language_code

SCHEMA = {
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}


@dataclass(frozen=True)
class Term:
    id: str
    values: dict[str, tuple[str, str]]  # by language ("" if unnamed): the gloss, and its meanings
    url: str = ""


@dataclass(frozen=True)
class Vocabulary:
    name: str
    terms: list[Term]


def read_ecv(path: Path) -> Vocabulary:
    root = read_xml(path)
    vocabularies = root.findall("CONTROLLED_VOCABULARY")
    if root.tag != "CV_RESOURCE" or len(vocabularies) != 1:
        raise FileError(_("It is not an ECV file with one vocabulary in it."))
    urls = {each.get("EXT_REF_ID"): each.get("VALUE", "") for each in root.iter("EXTERNAL_REF")}
    codes = {
        name: language_code(name) for name in {each.get("LANG_REF", "") for each in root.iter("CVE_VALUE")}
    }
    terms = [
        Term(
            entry.get("CVE_ID", ""),
            {
                codes.get(value.get("LANG_REF", ""), ""): (
                    plain_text(value.text or ""),
                    plain_text(value.get("DESCRIPTION", "")),
                )
                # Before ELAN 4.7, an entry was its own single value.
                for value in entry.findall("CVE_VALUE") or [entry]
            },
            urls.get(entry.get("EXT_REF"), ""),
        )
        for entry in vocabularies[0]
        if entry.tag in ("CV_ENTRY_ML", "CV_ENTRY")
    ]
    return Vocabulary(vocabularies[0].get("CV_ID", ""), terms)


def write_ecv(vocabulary: Vocabulary, languages: list[str]) -> bytes:
    root = Element(
        "CV_RESOURCE",
        {"AUTHOR": "", "DATE": timezone.now().isoformat(timespec="seconds"), "VERSION": "0.2"} | SCHEMA,
    )
    codes = {language: iso_639_3(language) for language in languages}
    for code in codes.values():
        SubElement(root, "LANGUAGE", LANG_ID=code, LANG_LABEL=code)
    entries = SubElement(root, "CONTROLLED_VOCABULARY", CV_ID=plain_text(vocabulary.name))
    for number, term in enumerate(vocabulary.terms, 1):
        entry = SubElement(entries, "CV_ENTRY_ML", CVE_ID=term.id)
        for language, (gloss, meanings) in term.values.items():
            value = SubElement(entry, "CVE_VALUE", DESCRIPTION=plain_text(meanings), LANG_REF=codes[language])
            value.text = plain_text(gloss)
        if term.url:
            entry.set("EXT_REF", f"er{number}")
            SubElement(
                root,
                "EXTERNAL_REF",
                EXT_REF_ID=f"er{number}",
                TYPE="resource_url",
                VALUE=plain_text(term.url),
            )
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))
