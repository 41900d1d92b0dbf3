"""A real server in another process, and waiting for its jobs."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2

from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings

PATIENCE = int(os.environ.get("TEST_PATIENCE", 120))
INHERITED = (
    "PATH",
    "LANG",
    "TMPDIR",
    "SYSTEMROOT",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONPYCACHEPREFIX",
    "PYTHONPATH",
)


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


class Server:
    def __init__(self, url, client, log, process):
        self.url, self.client, self.log, self.jobs = url, client, log, Jobs(client)
        self.process = process

    def open(self, path):
        """The job itself, as the server's database and folder have it."""
        folder = self.log.parent
        settings = load_settings(jobs_root=folder / "jobs", database_url=f"sqlite:///{folder}/harmonizer.db")
        return JobStore(settings).open(path.rpartition("/")[2])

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
            yield Server(url, client, log, process)
        finally:
            process.kill()
            process.wait()
