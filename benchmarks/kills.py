"""Kill the web app and its workers at random, under load, and count what was lost or done twice.

    uv run python benchmarks/kills.py [--kills 50] [--postgres URL]

On SQLite the web app runs the jobs. With the URL of an empty Postgres database, two workers do. No model
is used. Exits with 1 if anything was lost or duplicated.
"""

import argparse
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx2
from sqlalchemy import select

from harmonizer.database import UNFINISHED, Database, EntryRow, JobRow, connect

ROWS = 2000
SHEET = "samp_name,ph,collection_date,depth (cm)\n" + "".join(
    f"S{row},{4 + row / 1000},2023-06-{13 + row % 17},{row % 50}-{row % 50 + 5}\n" for row in range(ROWS)
)
BACKLOG = 4
"""The clients keep this many jobs unfinished, so that a kill finds work under way."""


class Service:
    def __init__(self, arguments: list[str], environment: dict[str, str], log: Path, ready: str) -> None:
        self.arguments, self.environment, self.log, self.ready = arguments, environment, log, ready
        self.starts = 0

    def start(self) -> None:
        self.starts += 1
        with self.log.open("a") as log:
            command = [sys.executable, "-m", "harmonizer", *self.arguments]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.log.parent, stdout=log, stderr=log
            )
        wait_for(self._is_ready)

    def _is_ready(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"It did not start:\n{self.log.read_text()[-2000:]}")
        return self.log.read_text().count(self.ready) >= self.starts

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Clients:
    """They upload sheets and edit cells, and remember what the server acknowledged. They never resend."""

    def __init__(self, url: str, database: Database) -> None:
        self.http, self.database = httpx2.Client(base_url=url, timeout=120, trust_env=False), database
        self.accepted: dict[str, str] = {}
        self.edits: list[tuple[str, int]] = []
        self.stopping, self._numbers, self._random = threading.Event(), count(), random.Random(1)
        self.threads = [
            threading.Thread(target=self._repeat, args=(act,), daemon=True)
            for act in (self.upload, self.edit)
        ]

    def is_served(self) -> bool:
        with suppress(httpx2.TransportError):
            return self.http.get("/healthz").is_success
        return False

    def upload(self) -> None:
        if sum(row.status in UNFINISHED for row in job_rows(self.database)) < BACKLOG:
            tag = f"Soil cores, upload {next(self._numbers)}"
            form = {"context": tag, "interface": "soil", "use_agent": "false"}
            response = self.http.post("/api/jobs", data=form, files={"files": ("cores.csv", SHEET)})
            if response.is_success:
                self.accepted[response.json()["id"]] = tag

    def edit(self) -> None:
        if self.accepted:
            job_id = self._random.choice(list(self.accepted)[-2 * BACKLOG :])
            row = next(self._numbers) % ROWS
            if self.http.put(f"/api/jobs/{job_id}/rows/{row}/ph", json={"value": "9.5"}).is_success:
                self.edits.append((job_id, row))

    def _repeat(self, act: Callable[[], None]) -> None:
        while not self.stopping.wait(0.05):
            with suppress(httpx2.TransportError):
                act()


def wait_for(condition: Callable[[], bool], seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The installation did not come to rest.")
        time.sleep(0.05)


def job_rows(database: Database) -> list[JobRow]:
    with database() as session:
        return list(session.scalars(select(JobRow)))


def audit(clients: Clients, folder: Path) -> tuple[dict[str, int], dict[str, int]]:
    """What was done, and what went wrong."""
    rows = {row.id: row for row in job_rows(clients.database)}
    with clients.database() as session:
        entries = [
            (row.job_id, json.loads(row.body)["decision"]) for row in session.scalars(select(EntryRow))
        ]
    decisions = Counter((job_id, json.dumps(decision)) for job_id, decision in entries)
    lines = [line for log in folder.glob("*.log") for line in log.read_text().splitlines()]
    events = [json.loads(line) for line in lines if line.startswith("{") and line.endswith("}")]
    endings = Counter(event["job_id"] for event in events if event["message"].endswith("ended: completed"))
    completed = [job_id for job_id, row in rows.items() if row.status == "completed"]
    data = {
        job_id: clients.http.get(f"/api/jobs/{job_id}/files/mapped_output.json").json()["soil_data"]
        for job_id in completed
    }
    done = {
        "jobs accepted": len(clients.accepted),
        "edits acknowledged": len(clients.edits),
        "runs taken up after a kill": sum(
            event["message"].endswith(" started") and event["message"] != "Attempt 1 started"
            for event in events
        ),
    }
    faults = {
        "jobs lost": len(set(clients.accepted) - set(rows)),
        "jobs not completed": len(rows) - len(completed),
        "jobs duplicated": len(rows) - len({row.context for row in rows.values()}),
        "jobs completed twice": sum(times > 1 for times in endings.values()),
        "jobs with wrong rows": sum(not is_right(samples) for samples in data.values()),
        "decisions lost": sum(job not in data or data[job][row]["ph"] != 9.5 for job, row in clients.edits),
        "decisions duplicated": sum(times > 1 for times in decisions.values()),
        "folders without a job": len({path.name for path in (folder / "jobs").glob("[!.]*")} - set(rows)),
    }
    return done, faults


def is_right(samples: list[dict[str, object]]) -> bool:
    return len(samples) == ROWS and all(
        sample.get("samp_name") == f"S{row}" and sample.get("ph") in (9.5, 4 + row / 1000)
        for row, sample in enumerate(samples)
    )


def measure(kills: int, postgres: str | None, folder: Path) -> tuple[dict[str, int], dict[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = postgres or f"sqlite:///{folder}/harmonizer.db"
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "HARMONIZER_DATABASE_URL": url,
        "HARMONIZER_QUEUE": "procrastinate" if postgres else "threads",
        "HARMONIZER_LOG_FORMAT": "json",
        "HARMONIZER_OFFLINE": "1",
    }
    services = [Service(["web", "--port", str(port)], environment, folder / "web.log", "Harmonizer is at")]
    for name in "ab" if postgres else "":
        services.append(Service(["worker"], environment, folder / f"{name}.log", "The worker is ready"))
    clients, chance = Clients(f"http://127.0.0.1:{port}", connect(url)), random.Random(0)
    try:
        for service in services:
            service.start()
        for thread in clients.threads:
            thread.start()
        for number in range(1, kills + 1):
            wait_for(clients.is_served)
            time.sleep(chance.uniform(0, 6))
            victim = chance.choice(services)
            victim.kill()
            print(f"Kill {number}: {victim.arguments[0]}", file=sys.stderr)
            victim.start()
        clients.stopping.set()
        for thread in clients.threads:
            thread.join()
        wait_for(clients.is_served)
        wait_for(lambda: all(row.status not in UNFINISHED for row in job_rows(clients.database)))
        return audit(clients, folder)
    finally:
        for service in services:
            if service.starts:
                service.kill()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--postgres", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        done, faults = measure(options.kills, options.postgres, Path(folder))
    for name, number in ({"kills": options.kills} | done | faults).items():
        print(f"{name:<28}{number:>6}")
    return 1 if any(faults.values()) or not all(done.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
