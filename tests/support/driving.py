"""Using the site as an editor or a host does."""

from io import StringIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django_tasks_db.models import DBTaskResult

from dictionary.editing.entries import entries_of
from dictionary.models import Dictionary, Sign

SIGNS = "/admin/dictionary/sign/"
BENCH = "/admin/workbench/demo/"


def command(name, *arguments, slug="demo", refused=False):
    output = StringIO()
    try:
        call_command(name, *arguments, "--dictionary", slug, stdout=output, stderr=output)
    except CommandError as error:
        assert refused, f"{output.getvalue()}{error}"
        return f"{output.getvalue()}{error}"
    assert not refused, output.getvalue()
    return output.getvalue()


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def upload(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def entries(slug="demo"):
    return {
        entry.gloss: entry for entry in entries_of(Dictionary.objects.get(slug=slug).signs.all()).values()
    }


def run_jobs():
    """What the worker does, inside the test's own transaction."""
    for each in DBTaskResult.objects.ready():
        each.task.call(*each.args_kwargs["args"])
        each.delete()


def form_of(response):
    """What the browser would send from an admin page, unchanged."""
    forms = [response.context["adminform"].form]
    for inline in response.context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    values = {field.html_name: field.value() for form in forms for field in form}
    sent = {name: value for name, value in values.items() if value is not None and value is not False}
    for name in [name for name in sent if isinstance(sent[name], dict)]:
        sent |= {f"{name}:{key}": text for key, text in sent.pop(name).items()}
    return sent


def submit(client, url, **changes):
    return client.post(url, form_of(client.get(url)) | changes)


def act(client, changelist, action, rows, **more):
    return client.post(changelist, {"action": action, "_selected_action": [row.pk for row in rows], **more})


def save_form(editor, sign, **changes):
    url = f"{BENCH}signs/{sign.pk}/form/"
    context = editor.get(url).context
    shown = {
        each.slot: each.chosen.name
        for _heading, questions in context["parts"]
        for each in questions
        if each.chosen
    }
    sent = shown | {f"shown-{slot}": value for slot, value in shown.items()} | {"seen": context["seen"]}
    return editor.post(url, sent | changes, follow=True)


def page_of(gloss):
    return f"{SIGNS}{Sign.objects.get(gloss=gloss).pk}/change/"
