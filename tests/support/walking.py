"""A site with something private of every kind, and an address for every route into it.

Rows of every table share four ids, so that a new route with an id in it is walked without being listed.
"""

import re
from contextlib import contextmanager
from itertools import product

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from corpus.models import Occurrence, Recording, Suggestion
from dictionary.editing.actions import note_edit
from dictionary.jobs.runner import create_job
from dictionary.models import Dictionary, Duplicate, Edit, Job, Reference, Relation, Sign, Video
from learning.models import Contribution, Learner, WordList, digest

from .clips import made_clip, write_folder
from .driving import add_clips, upload

# Everything private holds the word SECRET. DELETED is a removed reference too; HIDDEN is a dictionary's.
DRAFT, PUBLIC, DELETED, HIDDEN = IDS = (9001, 9002, 9003, 9004)
SUBTITLE = "1\n00:00:01,000 --> 00:00:02,000\nA SECRET sentence\n"
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
# What each form on the site needs in order to act.
FORM = {
    **dict.fromkeys(["post", "confirm", "decline", "delete", "forget"], "yes"),
    **{"action": "delete_selected", "_selected_action": IDS, "start": "archive", "signer": "PLAIN"},
    **{"revert": PUBLIC, "keep": PUBLIC, "sign": DRAFT, "name": "Mine"},
}


def build_site(demo, folder):
    """The owner edits `demo` and `hidden`, and the outsider edits `other`."""
    Dictionary.objects.update(accepts_contributions=True)
    demo.refresh_from_db()
    hidden = Dictionary.objects.create(pk=HIDDEN, slug="hidden", name="SECRET language", published=False)
    owner = User.objects.create_user("owner", is_staff=True)
    owner.dictionaries.add(demo, hidden)
    outsider = User.objects.create_user("outsider", is_staff=True)
    outsider.dictionaries.create(slug="other", name="Other")
    for pk in IDS:
        add_rows(pk, hidden if pk == HIDDEN else demo, folder)
    # Only now, since SQLite numbers new rows from the highest id.
    for pk in IDS:
        copy_reference(pk)
        occurrences = Occurrence.objects.filter(recording=pk, sign__published=pk != DRAFT)
        Occurrence.objects.filter(pk=occurrences.latest("pk").pk).update(id=pk)
    Sign.objects.filter(pk=DELETED).update(deleted=timezone.now(), published=False)
    Reference.objects.filter(pk=DELETED).update(removed=True, sign=Sign.objects.get(pk=PUBLIC))
    Relation.objects.create(sign_id=PUBLIC, other_id=DRAFT, kind="variant")
    Duplicate.objects.create(pk=DRAFT, sign_id=DRAFT, other=demo.signs.get(gloss="CAT"), likeness=1)
    Suggestion.objects.create(pk=DRAFT, sign_id=PUBLIC, language="en", word="SECRET", together=3, strength=1)
    demo.columns.create(pk=DRAFT, name="SECRET column")
    demo.regions.create(pk=DRAFT, name="SECRET region").signs.add(DRAFT)
    demo.topics.create(pk=DRAFT, name="SECRET topic").signs.add(DRAFT)
    demo.topics.create(pk=PUBLIC, name="Fruit").signs.add(DRAFT, PUBLIC)
    note_edit(PUBLIC, owner, "SECRET comment")
    Edit.objects.filter(comment="SECRET comment").update(id=PUBLIC)

    create_job([upload("SECRET.csv", "gloss\nSECRET-NEW\n")], pk=DRAFT, dictionary=demo, kind="lexicon")
    create_job([upload("SECRET.srt", SUBTITLE)], pk=PUBLIC, dictionary=demo, kind="corpus")
    archive = ContentFile(b"SECRET", "a.zip")
    Job.objects.create(pk=DELETED, dictionary=demo, kind="archive", state="done", result=archive)

    Contribution.objects.create(
        pk=DRAFT,
        submission=demo.submissions.create(digest=digest("giver"), consent="SECRET"),
        kind="missing",
        word="SECRET word",
        video=ContentFile(b"SECRET", "a.mp4"),
        figure=Reference.objects.get(pk=DRAFT).figure,
    )
    learner = Learner.objects.create(digest=digest("learner"))
    learner.lists.create(pk=DRAFT, dictionary=demo, name="SECRET list", key="SECRET-key")
    shared = learner.lists.create(pk=PUBLIC, dictionary=demo, name="Shared", key="shared")
    for sign in (DRAFT, PUBLIC):
        shared.items.create(sign_id=sign)


def add_rows(pk, dictionary, folder):
    text, published = "PLAIN" if pk == PUBLIC else "SECRET", pk in (PUBLIC, HIDDEN)
    sign = dictionary.signs.create(
        pk=pk,
        gloss=f"{text}-{pk}",
        published=published,
        notes="SECRET note",
        columns={"SECRET column": "SECRET cell"},
    )
    sign.senses.create().translations.create(language="en", text=f"{text} word")
    files = {f"{sign.gloss}.json": made_clip("ZEBRA", pk)}
    add_clips(dictionary, write_folder(folder / str(pk), files))
    video = Video.objects.create(
        dictionary=dictionary,
        digest=pk,
        original=ContentFile(b"SECRET", "a.mov"),
        web=ContentFile(text.encode(), "a.mp4"),
        poster=ContentFile(text.encode(), "a.jpg"),
        milliseconds=2000,
        width=2,
        height=2,
    )
    sign.references.update(video=video, signer="SECRET signer", source=text)
    recording = Recording.objects.create(
        pk=pk, dictionary=dictionary, name="SECRET file", signer=text, video=video, published=published
    )
    for hidden, words in ((True, "A SECRET word"), (False, f"A {text} word")):
        span = {"start": 2000, "end": 2900} if hidden else {"start": 0, "end": 2000}
        sentence = recording.sentences.create(pk=pk - 100 * hidden, hidden=hidden, **span)
        sentence.wordings.create(language="en", text=words)
        for each in [pk] if pk == HIDDEN else [PUBLIC, DRAFT]:
            label = text if each == PUBLIC else "SECRET"
            recording.occurrences.create(**span, sentence=sentence, sign_id=each, label=label)


def copy_reference(pk):
    reference = Reference.objects.get(sign=pk)
    reference.pk, reference.key = pk, str(pk)
    reference.save(force_insert=True)


def client_for(name):
    client = Client(raise_request_exception=False, headers={"Accept": "text/html, */*"})
    if name != "visitor":
        client.force_login(User.objects.get(username=name))
    if name == "owner":
        client.cookies["learner"] = "learner"
    return client


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^").removesuffix("$")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def addresses(route, name, **changes):
    """Each with the id in it, if it has one. A parameter that has no values here is an error."""
    values = {
        "part": ["video.mp4", "poster.jpg", "original"],
        "suffix": ["csv", "ecv"],
        "way": ["read", "sign"],
        "topic": [PUBLIC, DRAFT],
        "second": [PUBLIC],
        "sense": [1],
        "start": [0],
        "version": ["1"],
        "key": ["shared"],
        "secret": ["giver" if name == "owner" else digest("giver")],
        "content_type_id": [ContentType.objects.get_for_model(WordList).pk],
        "app_label": ["dictionary", "corpus"],
        "url": ["dictionary/sign"],
    } | changes
    names = [first or second for first, second in PARAMETER.findall(route)]
    ids = {"pk", "id", "object_id", "first"}.intersection(names)
    places = [("demo", DRAFT), ("demo", PUBLIC), ("demo", DELETED)]
    if route.startswith("admin/") and "workbench" not in route:
        # The admin is closed whatever a row's state, so one row of each table will do.
        table = route.split("/")[2:3]
        places = [("", DELETED if table == ["deletedsign"] else HIDDEN if table == ["dictionary"] else DRAFT)]
    elif "workbench" not in route and name != "owner":
        places += [("hidden", HIDDEN), ("other", DRAFT)]
    elif name == "outsider":
        # The owner's rows, through the outsider's own workbench.
        places = [("demo", DRAFT), *(("other", pk) for _slug, pk in places)]
    found = {}
    for slug, pk in places:
        known = {each: [pk] for each in ids} | {"slug": [slug]} | values
        for chosen in product(*(known[each] for each in names)):
            address = PARAMETER.sub("{}", route).format(*chosen)
            found[f"/{address}"] = pk if ids else None
    return found


def text_of(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return f"{response.headers} {body.decode(errors='replace')}"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
