"""Everything that a dictionary's editors put in, as one zip that the import commands read back."""

import io
import shutil
import zipfile
from pathlib import PurePath
from typing import IO

from django.db.models.fields.files import FieldFile
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from dictionary.formats.table import write_table
from dictionary.jobs.report import JobReport
from dictionary.lexicon_files.exporter import export_lexicon
from dictionary.models import Dictionary, Reference
from dictionary.references.credits import CREDITS
from recognition.clip import write_clip
from recognition.storage import clip_from_bytes

from .formats.curation import CURATION
from .formats.elan import write_elan
from .formats.transcript import Transcript
from .models import TO_THE_END
from .recording_export import curation_of, table_rows, tiers_of


def write_archive(dictionary: Dictionary, file: IO[bytes], report: JobReport) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("lexicon.csv", "w") as lexicon:
            export_lexicon(dictionary, ".csv", lexicon)
        add_references(archive, dictionary, report)
        add_corpus(archive, dictionary, report)


def file_name(text: str, pk: int) -> str:
    """A gloss is no file name: it may hold a slash, or differ from another by case alone."""
    return f"{slugify(text)[:60]}-{pk}".lstrip("-")


def add_video(archive: zipfile.ZipFile, stored: FieldFile, name: str) -> None:
    with stored.open("rb"), archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
        shutil.copyfileobj(stored, member)


def add_table(archive: zipfile.ZipFile, name: str, rows: list[list[str]]) -> None:
    if len(rows) > 1:
        write_table(rows, ".csv", content := io.BytesIO())
        archive.writestr(name, content.getvalue())


def add_references(archive: zipfile.ZipFile, dictionary: Dictionary, report: JobReport) -> None:
    references = Reference.objects.in_use().filter(sign__in=dictionary.signs.all(), computed=False)
    rows = [["file", "gloss", "signer", "source", "licence", "published"]]
    for each in report.through(
        references.select_related("sign", "video", "landmarks").iterator(100),
        references.count(),
        _("References"),
    ):
        stem = file_name(each.sign.gloss, each.pk)
        name = stem + (PurePath(str(each.video.original)).suffix if each.video else ".json")
        if each.tracking:
            archive.writestr(f"signs/{stem}.json", write_clip(clip_from_bytes(each.landmarks.clip)))
        if each.video:
            add_video(archive, each.video.original, f"signs/{name}")
        rows.append(
            [
                name,
                each.sign.gloss,
                each.signer,
                each.source,
                each.licence,
                "yes" if each.published and not each.withheld else "no",
            ]
        )
    add_table(archive, f"signs/{CREDITS}", rows)
    report.count(gettext_noop("references"), len(rows) - 1)


def add_corpus(archive: zipfile.ZipFile, dictionary: Dictionary, report: JobReport) -> None:
    recordings = dictionary.recordings.select_related("video")
    videos = dict[int, str]()
    languages = dictionary.languages
    rows = [
        [
            "video",
            "start",
            "end",
            "signs",
            "signer",
            "source",
            "licence",
            *(f"translation ({code})" for code in languages),
            CURATION,
        ]
    ]
    for each in report.through(recordings, len(recordings), _("Recordings")):
        if each.video and each.video.pk not in videos:
            videos[each.video.pk] = file_name(each.name, each.pk) + PurePath(str(each.video.original)).suffix
            add_video(archive, each.video.original, f"corpus/{videos[each.video.pk]}")
        video = videos.get(each.video_id or 0, each.video_name)
        # ELAN has no place for a sign without times.
        if each.occurrences.filter(timed=False).exists() or each.sentences.filter(end=TO_THE_END).exists():
            rows += table_rows(each, video, languages)
        else:
            transcript = Transcript(
                each.name,
                tiers_of(each),
                {video: each.offset},
                {"source": each.source, "licence": each.licence},
                curation_of(each),
            )
            archive.writestr(f"corpus/{file_name(each.name, each.pk)}.eaf", write_elan(transcript))
    add_table(archive, "corpus/sentences.csv", rows)
    report.count(gettext_noop("recordings"), len(recordings))
