"""What the workbench's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from dictionary.admin.rights import editor_of
from dictionary.editing.entries import entry_of, shown
from dictionary.editing.stale import SEEN, State, changes_since, conflict_message, read_state
from dictionary.jobs.runner import enqueue_job
from dictionary.models import Dictionary, Job, Sign

from .job_kinds import JobKind

View = Callable[..., HttpResponseBase]


def editors_page(view: View) -> View:
    """The view gets the dictionary instead of its slug, if the user is one of its editors."""

    @wraps(view)
    def in_dictionary(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        return view(
            request, get_object_or_404(Dictionary.objects.edited_by(request.user), slug=slug), **arguments
        )

    return admin.site.admin_view(in_dictionary)


def one_at_a_time(view: View) -> View:
    """What a POST reads is still true when it writes."""

    @wraps(view)
    def locked(request: HttpRequest, dictionary: Dictionary, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, dictionary, **arguments)
        with transaction.atomic():
            dictionary.lock()
            return view(request, dictionary, **arguments)

    return locked


def show(
    request: HttpRequest, dictionary: Dictionary, template: str, title: object, **context: Any
) -> HttpResponse:
    context |= admin.site.each_context(request) | {"dictionary": dictionary, "title": title}
    return render(request, f"workbench/{template}.html", context)


def start_job(
    request: HttpRequest, dictionary: Dictionary, kind: JobKind, title: str = "", **options: Any
) -> HttpResponse:
    """A second click leads to the job that the first one started."""
    unfinished = dictionary.jobs.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])
    job = unfinished.filter(kind=kind, options=options).first()
    if job is None:
        job = dictionary.jobs.create(editor=editor_of(request), kind=kind, title=title, options=options)
        enqueue_job(job)
    return redirect(job)


def is_stale(request: HttpRequest, now: State) -> bool:
    """Whether the page that was posted showed something else. If so, the next page says what changed."""
    seen = read_state(request.POST[SEEN]) if SEEN in request.POST else now
    if seen != now:
        messages.error(request, conflict_message(changes_since(seen, now)))
    return seen != now


def say_once(request: HttpRequest, text: str) -> None:
    """A double click sends a form twice."""
    waiting = list(messages.get_messages(request))
    for message in waiting:
        messages.add_message(request, message.level, message.message)
    if text not in map(str, waiting):
        messages.success(request, text)


def state_of_signs(signs: list[Sign]) -> State:
    return {f"{sign}: {name}": [value] for sign in signs for name, value in shown(entry_of(sign)).items()}


def to_deleted_signs(request: HttpRequest, sign: Sign) -> HttpResponse:
    messages.error(request, _("%s is in “Deleted signs”. Restore it, or delete it there for good.") % sign)
    return redirect("admin:dictionary_deletedsign_changelist")
