"""An admin page's forms as the values that a browser would send, and one editor's changes on another's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms.utils import pretty_name
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ..editing.stale import Difference, State, changed_names
from ..text import id_in, plain_text

# A row of an inline is sent by its place, which changes. Its state is kept by its id: `senses-#7-position`.
SENT_ROW = re.compile(r"(?P<prefix>\w+)-(?P<place>\d{1,6})-(?P<field>.+)")
STATE_ROW = re.compile(r"(?P<prefix>\w+)-#(?P<pk>\d*)-(?P<field>.+)")


def texts(values: Iterable[object]) -> list[str]:
    return sorted(filter(None, (plain_text(str(value)) for value in values if value is not None)))


def sent_values(form: forms.BaseForm) -> State:
    """By the field's name without the form's prefix."""
    state = {}
    for field in form:
        widget = field.field.widget
        value = field.value()
        if field.field.disabled:
            continue
        if isinstance(widget, forms.MultiWidget):
            for number, part in enumerate(widget.decompress(value) or ()):
                state[f"{field.name}_{number}"] = texts([widget.widgets[number].format_value(part)])
        elif isinstance(value, dict):
            state |= {f"{field.name}:{key}": texts([text]) for key, text in value.items()}
        elif isinstance(value, bool):
            state[field.name] = ["on"] if value else []
        else:
            state[field.name] = texts(value if isinstance(value, list) else [value])
    return state


def posted_rows(posted: QueryDict) -> dict[tuple[str, int], State]:
    """By the inline's prefix and the row's place."""
    rows: dict[tuple[str, int], State] = defaultdict(dict)
    for name, values in posted.lists():
        if found := SENT_ROW.fullmatch(name):
            rows[found["prefix"], int(found["place"])][found["field"]] = values
    return dict(sorted(rows.items()))


def row_id(row: State) -> str:
    return "".join(row.get("id", ()))


def own_changes(posted: State, seen: State, prefix: str = "") -> State:
    """A box that was unticked is not sent at all."""
    names = [*posted, *(name.removeprefix(prefix) for name in seen if name.startswith(prefix))]
    return {
        name: posted.get(name, [])
        for name in names
        if not STATE_ROW.fullmatch(name) and texts(posted.get(name, ())) != seen.get(prefix + name, [])
    }


def typed_text(posted: QueryDict, seen: State) -> list[tuple[str, str]]:
    """What an editor changed, by field, where there is no form left to show it in."""
    main = {name: values for name, values in posted.lists() if name in seen or ":" in name}
    changed = [own_changes(main, seen)]
    for (prefix, _place), row in posted_rows(posted).items():
        changed.append(own_changes(row, seen, f"{prefix}-#{row_id(row)}-"))
    typed = [
        (pretty_name(name), "\n".join(texts(values))) for each in changed for name, values in each.items()
    ]
    return [(name, text) for name, text in typed if text and not text.isdecimal()]  # a number is a row's id


@dataclass
class Page:
    """A change page's forms, unbound."""

    form: forms.BaseForm
    formsets: list[Any]

    def state(self) -> State:
        state = sent_values(self.form)
        for formset in self.formsets:
            for form in formset.initial_forms:
                prefix = f"{formset.prefix}-#{form.instance.pk}-"
                state |= {prefix + name: values for name, values in sent_values(form).items()}
        return state

    def with_changes(self, posted: QueryDict, seen: State) -> tuple[QueryDict, list[Difference]]:
        """What it would send with the changes from `seen` to `posted`, and those that have no place left."""
        data = QueryDict(mutable=True)
        main = {name: values for name, values in posted.lists() if not SENT_ROW.fullmatch(name)}
        now = sent_values(self.form)
        emptied: State = {name: [""] for name in seen if name not in now and name in main}
        for name, values in (main | emptied | now | own_changes(main, seen)).items():
            data.setlist(name, values)
        lost = []
        for formset in self.formsets:
            rows = {str(form.instance.pk): sent_values(form) for form in formset.initial_forms}
            added: list[State] = []
            for (prefix, _place), row in posted_rows(posted).items():
                if prefix != formset.prefix:
                    continue
                changes = own_changes(row, seen, f"{prefix}-#{row_id(row)}-")
                if row_id(row) in rows:
                    rows[row_id(row)] |= changes
                elif changes and "DELETE" not in changes and formset.max_num:
                    added.append(row | {"id": []})
                elif "DELETE" not in changes:
                    lost += [(name, "", ", ".join(values)) for name, values in changes.items()]
            for place, row in enumerate([*rows.values(), *added]):
                for name, values in row.items():
                    data.setlist(f"{formset.prefix}-{place}-{name}", values)
            data[f"{formset.prefix}-INITIAL_FORMS"] = str(len(rows))
            data[f"{formset.prefix}-TOTAL_FORMS"] = str(len(rows) + len(added))
        return data, lost

    def differences(self, seen: State) -> list[Difference]:
        """For people to read."""
        now = self.state()
        inlines = {formset.prefix: formset for formset in self.formsets}
        differences = []
        for name in changed_names(seen, now) if seen else ():
            row = STATE_ROW.fullmatch(name)
            formset = inlines.get(row["prefix"]) if row else None
            form = formset.empty_form if formset else self.form
            field = form.fields.get(row["field"] if row else name)
            if field and field.widget.is_hidden:
                continue
            label = str(field.label) if field and field.label else name.rpartition(":")[2]
            if formset:
                label = f"{capfirst(formset.model._meta.verbose_name)}: {label}"
            differences.append((label, shown(field, seen.get(name, [])), shown(field, now.get(name, []))))
        return differences


def shown(field: forms.Field | None, values: list[str]) -> str:
    if isinstance(field, forms.BooleanField):
        return _("yes") if values else _("no")
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        rows = field.queryset.filter(pk__in=list(map(id_in, values)))
        return ", ".join(field.label_from_instance(row) for row in rows)
    return ", ".join(values)
