"""Listing the signers, and withdrawing one."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from dictionary.models import Dictionary, Reference
from dictionary.references.withdrawal import withdraw

from ..forms.actions import SignerForm
from ..pages import editors_page, show


@editors_page
def signers(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    def counted(rows: Any, what: str) -> Counter[str]:
        return Counter(dict(rows.exclude(signer="").order_by().values_list("signer").annotate(Count(what))))

    references = counted(Reference.objects.filter(sign__dictionary=dictionary), "sign")
    recordings = counted(dictionary.recordings, "pk")
    form = SignerForm(request.POST if request.method == "POST" else request.GET)
    chosen = form.cleaned_data["signer"] if form.is_valid() else ""
    if request.method == "POST" and chosen in references + recordings:
        withdraw(dictionary, chosen)
        messages.success(request, _("Everything of %s is deleted.") % chosen)
        return redirect("workbench:signers", dictionary.slug)
    rows = [(signer, references[signer], recordings[signer]) for signer in sorted(references + recordings)]
    return show(
        request,
        dictionary,
        "signers",
        _("Signers"),
        rows=rows,
        chosen=next((row for row in rows if row[0] == chosen), None),
    )
