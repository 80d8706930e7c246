"""Telling that a page is out of date. It carries what it showed, in a hidden field called `seen`."""

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

SEEN = "seen"

State = dict[str, list[str]]  # what a page shows, by name
Difference = tuple[str, str, str]  # a name, with its old and its new value


def write_state(state: State) -> str:
    return msgspec.json.encode(state).decode()


def read_state(text: str) -> State:
    try:
        return msgspec.json.decode(text, type=State)
    except (msgspec.DecodeError, UnicodeError):
        return {}


def changed_names(seen: State, now: State) -> list[str]:
    return [name for name in seen | now if seen.get(name, []) != now.get(name, [])]


def changes_since(seen: State, now: State) -> list[Difference]:
    return [
        (name, ", ".join(seen.get(name, ())), ", ".join(now.get(name, ())))
        for name in changed_names(seen, now)
    ]


def conflict_message(changes: list[Difference], **more: object) -> SafeString:
    return render_to_string("admin/conflict.html", {"changes": changes, **more})
