"""Downloading the lexicon."""

import io

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from dictionary.formats.files import FileError
from dictionary.lexicon_files.exporter import export_lexicon
from dictionary.models import Dictionary

from ..pages import editors_page


@editors_page
def export(request: HttpRequest, dictionary: Dictionary, suffix: str) -> HttpResponse:
    content = io.BytesIO()
    try:
        export_lexicon(dictionary, f".{suffix}", content)
    except FileError as error:
        messages.error(request, str(error))
        return redirect("workbench:home", dictionary.slug)
    disposition = content_disposition_header(True, f"{dictionary.slug}.{suffix}")
    return HttpResponse(
        content.getvalue(), "application/octet-stream", headers={"Content-Disposition": disposition}
    )
