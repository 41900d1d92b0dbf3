"""A real server with logins: its pages, its sockets, and what its operator sees."""

import json
import re
import shutil

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families
from web_support import PATIENCE, running_server, wait_until

from harmonizer.accounts.users import Users
from harmonizer.web.pages import PAGES


@pytest.fixture
def server(tmp_path, users):
    with running_server(tmp_path, HARMONIZER_REQUIRE_LOGIN="1") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def log_in(server):
    from playwright.sync_api import expect, sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE * 250)

    def open_page(name, address, password=None):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(PATIENCE * 250)
        page.goto(server.url + address)
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(password or f"{name}-password")
        page.get_by_role("button", name="Log in").click()
        page.wait_for_function("window.did_handshake")
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield open_page


def test_every_page_checks_access(server, token, job):
    def statuses(name):
        headers = {"Authorization": f"Bearer {token(name)}"} if name else {}
        filled = {path: path.format(job_id=job.id, target="nmdc", slot="ph") for path in PAGES}
        return {path: server.client.get(filled[path], headers=headers).status_code for path in PAGES}

    allowed = dict.fromkeys(PAGES, 200)
    assert statuses(None) == dict.fromkeys(PAGES, 303)
    assert statuses("adam") == allowed
    assert statuses("owner") == allowed | {"/admin": 403}
    assert statuses("other") == allowed | {"/admin": 403, "/job/{job_id}": 404}
    assert statuses("rita") == allowed | {"/admin": 403, "/new": 403}
    assert server.client.get("/_nicegui_ws/socket.io/?EIO=4&transport=polling").status_code == 401


def test_a_job_is_shared_signed_off_and_edited_in_the_browser(server, log_in, token, users, job):
    from playwright.sync_api import expect

    owner, reviewer = log_in("owner", f"/job/{job.id}"), log_in("rita", f"/job/{job.id}")
    for name in ("Sign off…", "Sign it off"):
        reviewer.get_by_role("button", name=name).click()
    expect(owner.get_by_text("Signed off by rita")).to_be_visible()
    owner.get_by_role("button", name="Share").click()
    owner.get_by_label("Add a curator").select_option(label="other")
    expect(owner.get_by_role("button", name="Remove other")).to_be_visible()
    bearer = {"Authorization": f"Bearer {token('other')}"}
    server.client.put(f"/api/jobs/{job.id}/rows/0/elev", json={"value": "5"}, headers=bearer)
    expect(reviewer.get_by_text("Sign-off void")).to_be_visible()
    users.remove("rita")
    expect(reviewer.get_by_role("heading", name="Log in")).to_be_visible()
    users.remove("owner")
    expect(owner.get_by_role("heading", name="Log in")).to_be_visible()


def test_a_job_goes_from_a_request_through_a_return_to_a_sign_off(server, log_in, job):
    from browser_support import cell, press, tab
    from playwright.sync_api import expect

    def write(page, opener, text, action):
        press(page, opener)
        page.locator(".modal textarea").fill(text)
        page.locator(".modal").get_by_role("button", name=action, exact=True).click()
        expect(page.locator(".modal")).to_have_count(0)

    owner = log_in("owner", f"/job/{job.id}")
    write(owner, "Name the job", "Prairie cores", "Use this name")
    expect(owner.get_by_role("heading", name="Prairie cores")).to_be_visible()
    write(owner, "Ask for a review", "Please look at the dates.", "Ask")
    reviewer = log_in("rita", "/")
    press(reviewer, "1 job waits for review")
    reviewer.get_by_role("link", name="Prairie cores").click()
    expect(reviewer.get_by_text("Please look at the dates.")).to_be_visible()
    reading = re.compile("Comment|Previous|Next|Back")
    for name in ("Questions", "Columns", "Places", "History", "Submit", "Data"):
        tab(reviewer, name)
        expect(reviewer.locator(".tab[aria-current=true]")).to_contain_text(name)
        controls = reviewer.locator(".panel:visible button.btn:visible").all_inner_texts()
        assert [
            each for each in controls if not reading.match(each) and "See" not in each and "All" not in each
        ] == []
    expect(cell(reviewer, 1, "samp_name")).to_have_text("S2")
    cell(reviewer, 1, "collection_date").click()
    write(reviewer, "Comment on this cell", "Too late for the survey.", "Comment")
    write(reviewer, "Send back", "One date is off.", "Send it back")

    listing = log_in("owner", "/?review=returned")
    expect(listing.locator(".jobs")).to_contain_text("Sent back1 open commentowner")
    expect(owner.locator(".comments")).to_contain_text("on collection_date of S2Too late for the survey.")
    press(owner, "Show: Too late")
    expect(owner.locator(".inspector")).to_contain_text("S2")
    cell(owner, 1, "collection_date").dblclick()
    owner.get_by_label("Input Editor").fill("2023-05-14")
    owner.keyboard.press("Enter")
    expect(owner.locator(".message")).to_contain_text("in sample S2")
    tab(owner, "Review")
    write(owner, "Done: Too late", "It was a typo.", "It is done")
    write(owner, "Ask for a review", "", "Ask")

    expect(reviewer.get_by_text("Waiting for review")).to_be_visible()
    press(reviewer, "See what changed")
    expect(reviewer.locator(".panel:visible tbody tr")).to_have_text(
        re.compile(r"S2collection_date2023-06-142023-05-14")
    )
    expect(reviewer.get_by_role("button", name="Sign off")).to_have_count(0)
    press(reviewer, "I have seen this")
    write(reviewer, "Sign off…", "", "Sign it off")
    expect(owner.get_by_text("Signed off by rita")).to_be_visible()
    tab(owner, "History")
    expect(owner.locator(".history")).to_contain_text("Sent the job back: One date is off.")
    owner.goto(f"{server.url}/api/jobs/{job.id}/files/curation_report.html?inline=true")
    expect(owner.locator("header")).to_contain_text("Signed off by rita")
    expect(owner.locator("main")).to_contain_text("It was a typo.")


def test_users_tokens_and_passwords_are_managed_in_the_browser(server, log_in, users):
    from playwright.sync_api import expect

    admin = log_in("adam", "/admin")
    admin.get_by_role("button", name="Add a user").click()
    dialog = admin.get_by_role("dialog")
    dialog.get_by_label("Name").fill("new")
    dialog.get_by_label("Password").fill("first password")
    dialog.get_by_role("button", name="Add", exact=True).click()
    admin.get_by_label("Role of new").select_option(label="Reviewer")
    assert users.named("new").role == "curator"
    admin.get_by_role("button", name="Save the role: new").click()
    wait_until(lambda: users.named("new").role == "reviewer")

    page = log_in("new", "/account", "first password")
    page.get_by_label("What it is for").fill("nightly")
    page.get_by_role("button", name="New token").click()
    bearer = {"Authorization": f"Bearer {page.locator('.secret').inner_text()}"}
    assert server.client.get("/api/me", headers=bearer).json()["name"] == "new"
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Revoke nightly").click()
    wait_until(lambda: server.client.get("/api/me", headers=bearer).status_code == 401)
    page.get_by_label("Current password").fill("first password")
    for field in page.get_by_label(re.compile("new password", re.IGNORECASE)).all():
        field.fill("second password")
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_text("Your password is changed")).to_be_visible()
    assert users.verify("new", "second password", "here")


def test_the_first_admin_can_work_watch_and_stop_the_server(tmp_path, store):
    settings = {"HARMONIZER_ADMIN_PASSWORD": "the first password", "HARMONIZER_LOG_FORMAT": "json"}
    with running_server(tmp_path, HARMONIZER_ALLOWED_HOSTS="lab.example", **settings) as server:
        client = server.client
        wait_until(lambda: client.get("/readyz").is_success)
        assert client.get("/metrics").status_code == 401
        client.post("/login", data={"name": "admin", "password": "the first password"})
        path = server.jobs.start("samp_name,ph\nS1,7\nS2,6\n")
        client.put(f"{path}/rows/0/ph", json={"value": "5"})
        families = text_string_to_metric_families(client.get("/metrics").text)
        samples = {(each.name, *each.labels.values()): each.value for f in families for each in f.samples}
        assert samples["harmonizer_jobs", "completed"] == 1
        assert samples["harmonizer_request_seconds_count", "POST", "/api/jobs", "201"] == 1
        running = client.post("/api/jobs", data={"example": "prairie_soil_cores.csv"}).json()["id"]
        wait_until(lambda: store.open(running).row().status != "pending")
        server.process.terminate()
        server.process.wait(PATIENCE)
        with pytest.raises(httpx2.TransportError):
            client.get("/healthz")
    assert store.open(running).row().status == "completed"
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if "is at http" not in line]
    assert lines[-1]["message"] == "The web app has stopped"
    assert any(line.get("job_id", "?") in path and "ph by admin: 200" in line["message"] for line in lines)
    assert [user.name for user in Users(store.database).all()] == ["admin"]


def test_listening_beyond_loopback_needs_login(monkeypatch):
    from harmonizer.settings import load_settings
    from harmonizer.web import server

    monkeypatch.setattr(server.os, "environ", server.os.environ.copy())
    for name in ("_check_address", "configure_logs"):
        monkeypatch.setattr(server, name, lambda *_: None)
    needed = []
    monkeypatch.setattr(server.uvicorn, "run", lambda *_, **__: needed.append(load_settings().needs_login))
    server.serve("127.0.0.1")
    server.serve("0.0.0.0")
    assert needed == [False, True]


def test_readiness_names_what_is_wrong(client, settings):
    assert client().get("/readyz").status_code == 200
    settings.jobs_root.rmdir()
    settings.jobs_root.write_text("in the way")
    response = client().get("/readyz")
    assert (response.status_code, "jobs folder" in response.text) == (503, True)
    assert client().get("/healthz").status_code == 200
