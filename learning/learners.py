"""Lists and progress need no account. A cookie is set when there is first something to keep."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import patch_cache_control

from dictionary.api.throttling import client_of, count_request

from .models import Learner, digest, new_secret

COOKIE = "learner"
KEPT_FOR = timedelta(days=400)  # browsers keep none for longer
NEW_SECRET = "signary.learner"
View = Callable[..., HttpResponseBase]


class TooMuchError(Exception):
    pass


def known_learner(request: HttpRequest) -> Learner | None:
    secret = request.COOKIES.get(COOKIE)
    return Learner.objects.filter(digest=digest(secret)).first() if secret else None


def learner_for(request: HttpRequest) -> Learner:
    """For a view that is `remembering`, when it is about to store something."""
    if learner := known_learner(request):
        request.META[NEW_SECRET] = request.COOKIES[COOKIE]
        mark_seen(learner.pk)
        return learner
    check_rate(request, "new")
    Learner.objects.filter(last_seen__lt=timezone.localdate() - KEPT_FOR).delete()
    secret = request.META[NEW_SECRET] = new_secret()
    return Learner.objects.create(digest=digest(secret))


def mark_seen(learner: int) -> None:
    stale = Learner.objects.filter(pk=learner, last_seen__lt=timezone.localdate())
    if stale.exists():  # a read, which waits for no editor's transaction
        stale.update(last_seen=timezone.localdate())


def check_rate(request: HttpRequest, scope: str) -> None:
    if count_request(scope, client_of(request)):
        raise TooMuchError


def remembering(view: View) -> View:
    @wraps(view)
    def respond(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            if request.method == "POST":
                check_rate(request, "learn")
            response = view(request, **arguments)
        except TooMuchError:
            return render(request, "learning/too_much.html", status=429)
        if secret := request.META.get(NEW_SECRET):
            response.set_cookie(
                COOKIE, secret, KEPT_FOR, secure=request.is_secure(), httponly=True, samesite="Lax"
            )
        patch_cache_control(response, private=True)
        return response

    return respond
