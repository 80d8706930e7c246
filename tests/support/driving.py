"""Using the site as an editor or a host does."""

import zipfile
from collections import defaultdict
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import PurePath

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django_tasks_db.models import DBTaskResult
from lxml import html

from dictionary.editing.entries import entries_of
from dictionary.editing.resolver import Resolver
from dictionary.formats.encodings import Decoder
from dictionary.jobs.report import JobReport
from dictionary.models import Dictionary, Sign
from dictionary.references.folders import read_folder
from dictionary.references.storage import ReferenceWriter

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
    """What a browser would send from the page's main form, unchanged."""
    forms = html.fromstring(response.text).xpath("//*[@id='content']//form[@method='post']")
    sent = defaultdict(list)
    for name, value in forms[0].form_values():
        if "__prefix__" not in name:
            sent[name].append(value.removeprefix("\n"))
    return {name: values[0] if len(values) == 1 else values for name, values in sent.items()}


def previewed(editor, kind, *files, **fields):
    """Uploads them. Returns the job's address, once the worker has made its preview."""
    url = editor.post(f"{BENCH}{kind}/", {"file" if kind == "lexicon" else "uploads": files, **fields}).url
    run_jobs()
    return url


def press(editor, url, button, **changes):
    """On a job's page. Returns that page as it is after the worker has done its part."""
    response = submit(editor, url, **{button: ""}, **changes)
    run_jobs()
    return editor.get(response.url) if response.status_code == 302 else response


def imported(editor, kind, *files, **fields):
    return press(editor, previewed(editor, kind, *files, **fields), "confirm")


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


def add_clips(dictionary, folder):
    """As published signs, with no job that could be undone."""
    report = JobReport()
    sources = read_folder(folder, {}, Decoder(), report)
    named = [replace(each, gloss=PurePath(each.name).parts[0].removesuffix(".json")) for each in sources]
    ReferenceWriter(Resolver(dictionary), None, report).add(named)


def zipped(members):
    with zipfile.ZipFile(content := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def body(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def messages_in(response):
    return [
        " ".join(each.text_content().split())
        for each in html.fromstring(response.text).xpath("//ul[@class='messagelist']/li")
    ]
