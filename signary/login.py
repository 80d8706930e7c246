"""Signing in, with a limit on guesses."""

import math
from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from dictionary.api.throttling import client_of, count_request, refund_request


class LimitedLogin(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        client = client_of(self.request)
        name = self.cleaned_data.get("username", "").casefold()
        # By name and address together, so that a stranger cannot lock an editor out; and by address alone.
        counters = [("login", f"{client} {name}"), ("logins", client)]
        # Counted beforehand, or guesses that arrive together would all be let through.
        if seconds := max(count_request(*counter) for counter in counters):
            raise ValidationError(_("Too many tries. Wait %d minutes.") % math.ceil(seconds / 60))
        cleaned = super().clean()
        if self.user_cache:
            for counter in counters:
                refund_request(*counter)
        return cleaned
