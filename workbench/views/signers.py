"""Listing the signers, and withdrawing one."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from dictionary.editing.stale import write_state
from dictionary.models import Dictionary, Reference
from dictionary.references.withdrawal import Withdrawn, signer_key, traces_of, withdraw

from ..forms.actions import SignerForm
from ..pages import editors_page, is_stale, one_at_a_time, say_once, show


@dataclass
class Signer:
    spellings: set[str] = field(default_factory=set)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return min(self.spellings)

    def __str__(self) -> str:
        return " / ".join(sorted(self.spellings))


def signers_of(dictionary: Dictionary) -> dict[str, Signer]:
    """By `signer_key`. One may be named only by an import that is not finished."""
    signers: dict[str, Signer] = defaultdict(Signer)
    tables: dict[str, Any] = {
        "references": dictionary.rows(Reference.objects.all()),
        "recordings": dictionary.recordings,
    }
    for kind, rows in tables.items():
        for name, count in rows.exclude(signer="").order_by().values_list("signer").annotate(Count("signer")):
            signers[signer_key(name)].spellings.add(name)
            signers[signer_key(name)].counts[kind] += count
    for job in dictionary.jobs.filter(uploads__isnull=False).distinct():
        for name in filter(None, [job.options.get("signer"), *job.plan.get("signers", ())]):
            signers[signer_key(name)].spellings.add(name)
    return dict(sorted(signers.items()))


@editors_page
@one_at_a_time
def signers(request: HttpRequest, dictionary: Dictionary) -> HttpResponse:
    known = signers_of(dictionary)
    form = SignerForm(request.POST if request.method == "POST" else request.GET)
    name = form.cleaned_data["signer"] if form.is_valid() else ""
    chosen = known.get(signer_key(name))
    counts = traces_of(dictionary, chosen.name).counts() if chosen else {}
    state = {label: [str(count)] for label, count in counts.items()}
    if request.method == "POST" and name:
        if chosen and is_stale(request, state):
            return redirect(f"{request.path}?{urlencode({'signer': name})}")
        if chosen:
            withdraw(dictionary, chosen.name)
        if chosen or Withdrawn(dictionary).covers(name):
            say_once(request, _("Everything of %s is deleted.") % name)
        return redirect("workbench:signers", dictionary.slug)
    context = {"signers": known.values(), "chosen": chosen, "counts": counts, "seen": write_state(state)}
    return show(request, dictionary, "signers", _("Signers"), **context)
