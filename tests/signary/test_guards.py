"""HTTPS, the content policy, the login lockout, client addresses and rate limits."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.test import Client

from dictionary.api import throttling
from dictionary.api.throttling import add_to_count, client_of
from dictionary.models import Dictionary

BEHIND_A_PROXY = """
from signary.wsgi import application
from django.core.management import call_command
from django.test import Client, RequestFactory
call_command("check", "--deploy", "--fail-level", "WARNING", "--tag", "security")
environ = RequestFactory().get("/?a=1", headers={"Host": "signs.example"}).environ
plain = application(environ | {"CONTENT_TYPE": "text/plain; charset=hex"}, lambda *start: None)
print(plain.status_code, plain["Location"])
secure = Client().get("/static/css/base.css", headers={"Host": "signs.example", "X-Forwarded-Proto": "https"})
print(secure.status_code, secure["Strict-Transport-Security"])
"""


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9, time=lambda: clock.now)
    monkeypatch.setattr(throttling, "time", clock)
    return clock


@pytest.fixture
def sign_in(client, django_user_model, clock):
    for name in ("ada", "bob"):
        django_user_model.objects.create_user(name, password="right", is_staff=True)

    def sign_in(name, password, address="192.0.2.1", **headers):
        form = {"username": name, "password": password}
        client.cookies.clear()
        response = client.post("/admin/login/", form, REMOTE_ADDR=address, **headers)
        return "in" if response.status_code == 302 else "locked" if "Too many" in response.text else "wrong"

    return sign_in


def test_deployment_checks_are_clean_behind_https(tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "signary.settings",
        "SIGNARY_DATA": str(tmp_path),
        "SIGNARY_PROXIES": "1",
        "SIGNARY_HOSTS": "signs.example",
    }
    run = subprocess.run(
        [sys.executable, "-c", BEHIND_A_PROXY], env=environment, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == [
        "System check identified no issues (2 silenced).",
        "301 https://signs.example/?a=1",
        "200 max-age=15552000",
    ], run.stderr


def test_without_a_proxy_no_header_names_the_scheme_or_the_host(client, demo):
    forged = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "forged.example"}
    assert 'VALUE="http://testserver/' in client.get("/d/demo/lexicon.ecv", headers=forged).text
    assert client.get("/", headers={"Host": "forged.example"}).status_code == 400


def test_policy_allows_nothing_inline_or_foreign(editor):
    for address in (
        "/",
        "/admin/",
        "/admin/workbench/demo/",
        "/api/v1/dictionaries/",
        "/missing/",
        "/?q=%00",
    ):
        response = editor.get(address)
        policy = {
            name: rest for name, *rest in map(str.split, response["Content-Security-Policy"].split(";"))
        }
        assert policy["default-src"] == policy["form-action"] == ["'self'"]
        assert policy["object-src"] == policy["base-uri"] == policy["frame-ancestors"] == ["'none'"]
        loosened = {name for name, sources in policy.items() if set(sources) - {"'self'", "'none'"}}
        assert loosened == {"media-src"} and response["X-Content-Type-Options"] == "nosniff"


def test_forms_need_their_token(demo, django_user_model):
    client = Client(enforce_csrf_checks=True)
    client.force_login(django_user_model.objects.create_superuser("root"))
    for address in ("/admin/workbench/demo/", "/admin/login/", "/d/demo/learn/", "/gifts/any/"):
        assert client.post(address, {"start": "archive"}).status_code == 403


def test_ten_guesses_lock_one_name_at_one_address_for_an_hour(sign_in, clock):
    assert [sign_in("ada", "guess") for _guess in range(11)] == ["wrong"] * 10 + ["locked"]
    assert sign_in("ada", "right") == sign_in(" ADA ", "right") == "locked"
    assert sign_in("ada", "right", HTTP_X_FORWARDED_FOR="192.0.2.2") == "locked"
    assert sign_in("bob", "right") == sign_in("ada", "right", "192.0.2.2") == "in"
    clock.now += 3601
    assert sign_in("ada", "right") == "in"


def test_guesses_at_many_names_lock_the_address_and_right_passwords_cost_nothing(sign_in, settings):
    settings.RATES = settings.RATES | {"login": "2/hour", "logins": "3/hour"}
    assert [sign_in("ada", "right") for _time in range(4)] == ["in"] * 4
    assert [sign_in(name, "guess") for name in "abcd"] == ["wrong"] * 3 + ["locked"]


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client"),
    [
        (0, "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        (1, "10.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (2, "10.0.0.1", "198.51.100.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (1, "10.0.0.1", "192.0.2.1:50123", "192.0.2.1"),
        (1, "10.0.0.1", "[2001:db8::5]:50123", "2001:db8::/64"),
        (0, "2001:db8::1:2:3:4", "198.51.100.9", "2001:db8::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_client_is_whom_the_sites_own_proxies_saw(rf, settings, proxies, peer, forwarded, client):
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"NUM_PROXIES": proxies}
    forged = {"X-Real-IP": "198.51.100.9", "Forwarded": "for=198.51.100.9", "X-Forwarded-For": forwarded}
    assert client_of(rf.get("/", REMOTE_ADDR=peer, headers=forged)) == client


@pytest.mark.parametrize(
    ("scope", "each", "seconds"),
    [
        ("search", 20, 60),  # a search or an attempt every three seconds
        ("live", 240, 60),  # six requests for a sign, and a sign every second and a half
        ("learn", 30, 60),  # an answer every two seconds
        ("sentence", 4, 60),
        ("new", 6, 3600),  # a cookie and five lists
        ("contribute", 10, 3600),
    ],
)
def test_classroom_of_thirty_is_within_each_rate(db, scope, each, seconds, settings):
    assert throttling.SECONDS[settings.RATES[scope].partition("/")[2][0]] == seconds
    assert add_to_count(scope, "school", 30 * each) == 0
    assert add_to_count(scope, "school", 300 * each) > 0


def test_classroom_keeps_lists_and_takes_quizzes_after_many_searches_in_vain(client, demo, settings):
    Dictionary.objects.update(accepts_contributions=True)
    # Just enough for a cookie and a list each.
    settings.RATES = settings.RATES | {"new": "60/hour"}
    sign, statuses = demo.signs.first().pk, set()
    for _learner in range(30):
        statuses |= {
            client.get("/d/demo/words/?q=giraffe").status_code,
            client.post(f"/d/demo/signs/{sign}/keep/").status_code,
            client.post("/d/demo/quiz/read/", {"sign": sign, "answer": sign}).status_code,
        }
        client.cookies.clear()
    assert statuses == {200, 302}
    assert client.post(f"/d/demo/signs/{sign}/keep/").status_code == 429
