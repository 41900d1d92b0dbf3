import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from harmonizer.accounts import credentials, throttle
from harmonizer.accounts.credentials import Credentials
from harmonizer.accounts.users import Users
from harmonizer.cli import app
from harmonizer.database import now
from harmonizer.errors import Conflict, HarmonizerError, NotLoggedIn, TooMany
from harmonizer.settings import load_settings


def log_in(client, name="owner", password="owner-password", address="/login"):
    return client.post(address, data={"name": name, "password": password})


def guess(users, name="owner", address="here"):
    with pytest.raises((NotLoggedIn, TooMany)) as refusal:
        users.verify(name, "a wrong guess", address)
    return refusal.type


def test_a_session_lasts_from_login_to_logout(each_database, client):
    browser = client()
    cookie = log_in(browser, " Owner").headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie
    assert browser.get("/api/me").json()["name"] == "owner"
    kept = browser.cookies["harmonizer_session"]
    browser.post("/logout")
    assert client().get("/api/me", headers={"Cookie": f"harmonizer_session={kept}"}).status_code == 401


def test_the_cookie_of_a_login_by_tls_stays_on_tls(client):
    browser = client()
    browser.headers["Origin"] = "https://localhost"
    assert "Secure" in log_in(browser).headers["set-cookie"]


def test_a_session_expires(client, monkeypatch):
    log_in(browser := client())
    monkeypatch.setattr(credentials, "now", lambda: now() + timedelta(days=15))
    assert browser.get("/api/me").status_code == 401


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/job/a?tab=data", "/job/a?tab=data"),
        ("//other.example", "/"),
        ("/%5Cother.example", "/"),
        ("https://a", "/"),
    ],
)
def test_a_login_leads_on_only_within_the_site(client, asked, given):
    assert log_in(client(), address=f"/login?next={asked}").headers["location"] == given


def test_a_wrong_name_and_a_wrong_password_get_the_same_words(each_database, client):
    for name in ("owner", '"><b>\0'):
        response = log_in(client(), name, "not the password")
        assert (response.status_code, "name or the password is wrong" in response.text) == (401, True)
        assert "<b>" not in response.text


def test_no_secret_is_stored(client, token, users, tmp_path):
    log_in(browser := client())
    guess(users, "typed-in-the-wrong-field")
    secrets = [
        "owner-password",
        "typed-in-the-wrong-field",
        token("owner"),
        browser.cookies["harmonizer_session"],
    ]
    with closing(sqlite3.connect(tmp_path / "harmonizer.db")) as connection:
        dump = "\n".join(connection.iterdump())
    assert "$argon2id$" in dump and not any(secret in dump for secret in secrets)


def test_guesses_are_throttled_in_the_database_even_if_they_race(each_database, users, monkeypatch):
    with ThreadPoolExecutor(6) as threads:
        refusals = list(threads.map(lambda _: guess(Users(users.database)), range(12)))
    refusals += [guess(users) for _ in range(6)]
    assert refusals.count(NotLoggedIn) == 5
    with pytest.raises(TooMany):
        users.verify("owner", "owner-password", "here")
    assert users.verify("owner", "owner-password", "elsewhere").name == "owner"
    monkeypatch.setattr(throttle, "now", lambda: now() + timedelta(minutes=16))
    assert users.verify("owner", "owner-password", "here").name == "owner"


def test_guesses_from_many_addresses_are_throttled_until_the_password_is_reset(users):
    assert [guess(users, address=str(n)) for n in range(31)] == [NotLoggedIn] * 30 + [TooMany]
    users.set_password("owner", "a new password")
    assert users.verify("owner", "a new password", "0")


def test_the_form_says_when_to_try_again(client):
    *_, last = (log_in(client(), password="wrong") for _ in range(6))
    assert (last.status_code, last.headers["retry-after"]) == (429, "900")


def test_a_token_works_until_its_owner_revokes_it(each_database, client):
    owner = client("owner")
    made = owner.post("/api/tokens", json={"label": "nightly"}).json()
    bearer = {"Authorization": f"Bearer {made['secret']}"}
    assert made["secret"] not in owner.get("/api/tokens").text
    assert client("other").delete(f"/api/tokens/{made['id']}").status_code == 404
    assert client().get("/api/jobs", headers=bearer).status_code == 200
    assert owner.delete(f"/api/tokens/{made['id']}").status_code == 204
    assert client().get("/api/jobs", headers=bearer).status_code == 401


def test_an_admin_adds_changes_and_removes_users(each_database, client):
    admin = client("adam")
    assert admin.post("/api/users", json={"name": "new", "password": "long enough!"}).status_code == 201
    before = client("new")
    admin.patch("/api/users/new", json={"role": "reviewer"})
    assert before.get("/api/me").json()["role"] == "reviewer"
    admin.patch("/api/users/new", json={"password": "another password"})
    assert before.get("/api/me").status_code == 401
    after = client("new")
    admin.delete("/api/users/new")
    assert after.get("/api/me").status_code == 401


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [("OWNER", "long enough!", "already"), ("оwner", "long enough!", "a-z"), ("new", "short", "10 to")],
)
def test_a_taken_or_lookalike_name_or_a_short_password_is_refused(users, name, password, words):
    with pytest.raises(HarmonizerError, match=words):
        users.add(name, password, "curator")


def test_the_last_admin_stays(each_database, users):
    with pytest.raises(Conflict, match="only admin"):
        users.remove("adam")
    with pytest.raises(Conflict, match="only admin"):
        users.set_role("adam", "curator")
    users.add_first_admin("left in the settings")
    assert [user.name for user in users.all() if user.role == "admin"] == ["adam"]


def test_the_command_line_manages_users(store):
    def run(*arguments, typed=None):
        return CliRunner().invoke(app, ["user", *arguments], input=typed, catch_exceptions=False).stdout

    run("add", "ada", "--role", "admin", "--password-stdin", typed="first password\n")
    run("add", "bo", typed="bo's password\nbo's password\n")
    run("passwd", "ada", "--password-stdin", typed="second password\n")
    run("role", "bo", "reviewer")
    assert run("list") == "ada\tadmin\nbo\treviewer\n"
    assert Users(store.database).verify("ada", "second password", "here")
    assert Credentials(store.database).holder(run("token", "bo").strip()).name == "bo"
    run("remove", "bo")
    assert run("list") == "ada\tadmin\n"


@pytest.mark.parametrize(
    ("hosts", "needed"), [("", False), (",127.0.0.1,[::1]", False), ("lab.example", True)]
)
def test_a_public_name_needs_login(hosts, needed):
    assert load_settings(allowed_hosts=hosts).needs_login == needed
