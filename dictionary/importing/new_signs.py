"""The signs that a video's name or an annotation makes."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.changes import Change, save_changes
from ..editing.entries import Entry
from ..editing.resolver import Resolver
from ..models import Job

NEW_SIGNS = gettext_noop("new signs")


def create_unknown(
    resolver: Resolver, glosses: Iterable[str], editor: User | None, job: Job | None, *, published: bool
) -> list[str]:
    """Call it with the dictionary locked. Returns the glosses that were still unknown."""
    resolver.refresh()
    unknown = dict.fromkeys(resolver.plan_gloss(each) for each in glosses if not resolver.is_known(each))
    changes = [Change(None, None, Entry(gloss, published=published)) for gloss in unknown]
    save_changes(
        resolver.dictionary, changes, editor, _("Created by an import") if job else _("Created"), job
    )
    for change in changes:
        resolver.add(change.sign or 0, change.after.gloss)
    resolver.revision = resolver.dictionary.revision
    return list(unknown)
