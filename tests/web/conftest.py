"""The API in this process, and for the browser a real server in another."""

import shutil
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from web_support import PATIENCE, Jobs, running_server, wait_until

from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation


@pytest.fixture
def eventually():
    return wait_until


@pytest.fixture
def installation(settings):
    installation = Installation(settings)
    yield installation
    installation.manager.shutdown()


@pytest.fixture
def api(installation):
    with TestClient(create_api(installation), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def jobs(api):
    return Jobs(api)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def start_server(tmp_path):
    """A server of the test's own, on the database and jobs folder of the `store` fixture."""
    with ExitStack() as stack:
        yield lambda **environment: stack.enter_context(running_server(tmp_path, **environment))


# For a module at a time: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE * 500)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, server):
    """Open an address as a new person. No page may raise an error or ask another host for anything."""
    contexts, faults, logged = [], [], len(server.log.read_text())

    def open_page(address):
        contexts.append(browser.new_context(viewport={"width": 1366, "height": 768}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 500)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.goto(address if "://" in address else server.url + address)
        page.wait_for_function("window.did_handshake")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
    assert "Traceback" not in server.log.read_text()[logged:]
