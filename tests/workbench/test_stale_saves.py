"""Two editors on each of the admin's forms, and what each action says."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.test import Client, RequestFactory
from django.urls import reverse
from lxml import html

from corpus.models import Occurrence
from dictionary.models import Site
from tests.support.driving import SIGNS, act, entries, form_of, messages_in, page_of, submit
from tests.support.walking import build_site, undone


@pytest.fixture
def two_owners(demo, tmp_path, admin_user):
    build_site(demo, tmp_path)
    Site.objects.create(pk=1)
    Group.objects.create(name="Group")
    clients = [Client(), Client()]
    for client in clients:
        client.force_login(admin_user)
    return clients


def admin_rows():
    """One row of each model in the admin."""
    request = RequestFactory().get("/")
    request.user = User.objects.get(username="admin")
    reverse("admin:index")  # which loads the addresses, and with them the final list of models
    for model, model_admin in admin.site._registry.items():
        rows = model_admin.get_queryset(request).order_by("pk")
        row = rows.exclude(pk=request.user.pk).first() if model is User else rows.first()
        yield model_admin, request, row, f"admin:{model._meta.app_label}_{model._meta.model_name}"


def changes_on(page):
    """Another value for each tick box and each line of text."""
    for box in html.fromstring(page.text).xpath("//*[@id='content']//input[@name][not(@disabled)]"):
        if (
            "__prefix__" in box.name
            or box.name.endswith("DELETE")
            or (box.get("value") and box.type == "checkbox")
        ):
            continue
        if box.type == "checkbox":
            yield {box.name: "" if box.checked else "on"}
        elif box.type == "text" and not box.name.startswith(("last_login", "date_joined")):
            yield {box.name: "abc"}


def test_no_form_saves_over_a_colleagues_change(two_owners):
    first, second = two_owners
    tried = set()
    for model_admin, request, row, route in admin_rows():
        if not model_admin.has_change_permission(request, row):
            continue
        url = reverse(f"{route}_change", args=[row.pk])
        opened = second.get(url)
        for change in changes_on(opened):
            with undone():
                assert submit(first, url, **change).status_code == 302, (url, change)
                theirs = form_of(first.get(url))
                refusal = second.post(url, form_of(opened))
                assert "Nothing was saved" in refusal.text, (url, change)
                assert form_of(first.get(url))["seen"] == theirs["seen"]
                assert second.post(url, form_of(refusal)).status_code == 302, (url, change)
                assert form_of(first.get(url))["seen"] == theirs["seen"], (url, change)
            tried.add(model_admin.opts.model_name)
    untried = {model._meta.model_name for model in admin.site._registry} - tried
    assert untried == {"deletedsign", "duplicate"}  # these have no form


def test_every_action_says_what_it_did_once(two_owners):
    owner = two_owners[0]
    said = {}
    for model_admin, request, row, route in admin_rows():
        for action in model_admin.get_actions(request).keys() - {
            "make_references"
        }:  # it leads to its job's report
            with undone():
                response = act(owner, reverse(f"{route}_changelist"), action, [row], post="yes")
                said[route, action] = len(messages_in(owner.get(response.url, follow=True)))
    assert len(said) > 20
    assert {name: count for name, count in said.items() if count != 1} == {}


def test_refused_page_has_both_editors_changes(editor, colleague):
    url = page_of("APPLE")
    stale = form_of(editor.get(url))
    submit(colleague, url, published="", **{"senses-0-words_fr": "poire"})
    refusal = editor.post(url, stale | {"notes": "mine", "senses-0-words_en": "pear"})
    assert "<del>pomme</del> → <ins>poire</ins>" in refusal.text
    editor.post(url, form_of(refusal))
    entry = entries()["APPLE"]
    assert (entry.published, entry.notes, entry.senses) == (
        False,
        "mine",
        [{"fr": ["poire"], "en": ["pear"]}],
    )


@pytest.mark.parametrize(
    ("change", "senses"), [({}, []), ({"senses-0-words_en": "pear"}, [{"en": ["pear"], "fr": ["pomme"]}])]
)
def test_page_can_be_saved_after_a_colleague_deleted_a_sense(editor, colleague, change, senses):
    url = page_of("APPLE")
    stale = form_of(editor.get(url))
    submit(colleague, url, **{"senses-0-DELETE": "on"})
    refusal = editor.post(url, stale | {"notes": "mine"} | change)
    assert editor.post(url, form_of(refusal)).status_code == 302
    assert (entries()["APPLE"].notes, entries()["APPLE"].senses) == ("mine", senses)


def test_text_typed_for_a_deleted_sign_is_kept_and_saved_after_a_restore(editor, colleague, demo):
    url = page_of("APPLE")
    apple = demo.signs.get(gloss="APPLE")
    stale = form_of(editor.get(url))
    act(colleague, SIGNS, "delete_selected", [apple], post="yes")
    refusal = editor.post(url, stale | {"notes": "long text"})
    assert "<dd>long text</dd>" in refusal.text
    act(colleague, "/admin/dictionary/deletedsign/", "restore", [apple])
    editor.post(url, form_of(refusal))
    assert entries()["APPLE"].notes == "long text"


def test_example_stays_with_its_sign_while_that_is_deleted(editor, story, demo):
    example = Occurrence.objects.get(label="cat")
    act(editor, SIGNS, "delete_selected", [example.sign], post="yes")
    assert submit(editor, f"/admin/corpus/occurrence/{example.pk}/change/", pinned="on").status_code == 302
    assert Occurrence.objects.get(pinned=True).sign_id == example.sign_id
