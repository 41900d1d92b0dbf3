"""The API in this process, and for the browser a real server in another."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import httpx2
import pytest
from fastapi.testclient import TestClient

from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation

PATIENCE = 120
INHERITED = ("PATH", "LANG", "TMPDIR", "SYSTEMROOT", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX")


class Jobs:
    """Starts jobs through the API and waits for them."""

    def __init__(self, client):
        self.client = client

    def start(self, text, name="samples.csv", **fields):
        response = self.client.post("/api/jobs", files={"files": (name, text)}, data=fields)
        assert response.status_code == 201, response.text
        return self.finish(response.json()["id"])

    def finish(self, job_id):
        """Returns the job's path in the API."""
        path = f"/api/jobs/{job_id}"
        wait_until(lambda: self.client.get(path).json()["status"] not in ("pending", "running"))
        job = self.client.get(path).json()
        assert job["status"] == "completed", job["error"]
        return path

    def written(self, path, slot):
        (rows,) = self.client.get(f"{path}/files/mapped_output.json").json().values()
        return [row.get(slot) for row in rows]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "Timed out"
        time.sleep(0.05)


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


class Server:
    def __init__(self, url, client, log):
        self.url, self.client, self.log, self.jobs = url, client, log, Jobs(client)

    def page_of(self, path):
        return f"{self.url}/job/{path.rpartition('/')[2]}"


@contextmanager
def running_server(folder, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    own = {
        "HOME": str(folder),
        "HARMONIZER_CACHE_DIR": os.environ["HARMONIZER_CACHE_DIR"],
        "HARMONIZER_ONTOLOGY_DIR": str(folder / "ontologies"),
        "HARMONIZER_OFFLINE": "1",
    }
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    command = [sys.executable, "-m", "harmonizer.web", "--port", str(port)]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    with log.open("wb") as out, httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
        process = subprocess.Popen(
            command, cwd=folder, env=inherited | own | environment, stdout=out, stderr=out
        )

        def is_up():
            assert process.poll() is None, log.read_text()
            try:
                return client.get("/healthz").is_success
            except httpx2.TransportError:
                return False

        try:
            wait_until(is_up)
            yield Server(url, client, log)
        finally:
            process.kill()
            process.wait()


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
