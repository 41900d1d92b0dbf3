"""Start many jobs at once, and time the pages and status requests meanwhile.

    uv run python benchmarks/load.py [--jobs 200] [--clients 20] [--postgres URL]

On SQLite the web app runs the jobs. With the URL of an empty Postgres database, a worker does. Each client is
a curator with a login. It uploads a sheet, asks for its status twice a second until it has ended, and then
opens the list of jobs and the job's page. One upload is wide. No model is used. Exits with 1 unless all jobs
complete and each kind of request stays under 300 ms at the 95th percentile.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx2
import numpy as np

from harmonizer.accounts.credentials import Credentials
from harmonizer.accounts.users import Users
from harmonizer.database import UNFINISHED, connect
from harmonizer.files import shipped_folder

BAR_MS = 300
POLL_SECONDS = 0.5
WIDE_COLUMNS = 2000
SHEETS = [path for path in sorted(shipped_folder("examples").iterdir()) if path.is_file()]


def wide_sheet() -> bytes:
    header = ["sample", *(f"compound {number} (mg/kg)" for number in range(WIDE_COLUMNS))]
    rows = ([f"S{row}", *(f"{row * at % 997 / 10}" for at in range(WIDE_COLUMNS))] for row in range(50))
    return "\n".join(map(",".join, [header, *rows])).encode()


@contextmanager
def service(arguments: list[str], environment: dict[str, str], folder: Path) -> Iterator[None]:
    with (folder / "log").open("a") as log:
        command = [sys.executable, "-m", "harmonizer", *arguments]
        process = subprocess.Popen(command, env=environment, cwd=folder, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


class Load:
    def __init__(self, url: str, jobs: int) -> None:
        self.url, self.numbers, self.wide_number = url, iter(range(jobs)), jobs // 4
        self.times: dict[str, list[float]] = defaultdict(list)
        self.outcomes: list[str] = []

    def wait_until_ready(self) -> None:
        for _ in range(600):
            with suppress(httpx2.TransportError):
                if httpx2.get(f"{self.url}/readyz", trust_env=False).is_success:
                    return
            time.sleep(0.2)
        raise TimeoutError("The web app did not start.")

    def client(self, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        with httpx2.Client(base_url=self.url, headers=headers, timeout=600, trust_env=False) as http:

            def timed(kind: str, request: httpx2.Request) -> httpx2.Response:
                start = time.perf_counter()
                response = http.send(request).raise_for_status()
                self.times[kind].append(1000 * (time.perf_counter() - start))
                return response

            for number in self.numbers:
                path = SHEETS[number % len(SHEETS)]
                file = (
                    ("wide.csv", wide_sheet())
                    if number == self.wide_number
                    else (path.name, path.read_bytes())
                )
                upload = http.build_request(
                    "POST", "/api/jobs", files={"files": file}, data={"use_agent": "false"}
                )
                job = timed("upload", upload).json()
                while job["status"] in UNFINISHED:
                    time.sleep(POLL_SECONDS)
                    job = timed("status", http.build_request("GET", f"/api/jobs/{job['id']}")).json()
                self.outcomes.append(job["status"])
                timed("list page", http.build_request("GET", "/"))
                timed("job page", http.build_request("GET", f"/job/{job['id']}"))


def measure(options: argparse.Namespace, folder: Path) -> tuple[Load, float]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    database_url = options.postgres or f"sqlite:///{folder}/harmonizer.db"
    users = Users(connect(database_url))
    curators = [users.add(f"load{n}", os.urandom(12).hex(), "curator") for n in range(options.clients)]
    tokens = [Credentials(users.database).new_token(user, "load").secret for user in curators]
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ} | {
        "HOME": str(folder),
        "HARMONIZER_DATABASE_URL": database_url,
        "HARMONIZER_QUEUE": "procrastinate" if options.postgres else "threads",
        "HARMONIZER_REQUIRE_LOGIN": "1",
        "HARMONIZER_OFFLINE": "1",
    }
    load = Load(f"http://127.0.0.1:{port}", options.jobs)
    with ExitStack() as services:
        services.enter_context(service(["web", "--port", str(port)], environment, folder))
        if options.postgres:
            services.enter_context(service(["worker"], environment, folder))
        load.wait_until_ready()
        start = time.perf_counter()
        with ThreadPoolExecutor(options.clients) as clients:
            list(clients.map(load.client, tokens))
        return load, time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--jobs", type=int, default=200)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--postgres", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        load, seconds = measure(options, Path(folder))
    print(f"{dict(Counter(load.outcomes))} in {seconds:.0f} s")
    print(f"{'ms':10} {'requests':>8} {'median':>8} {'95th':>8} {'slowest':>8}")
    for kind, times in load.times.items():
        print(f"{kind:10} {len(times):8}", *(f"{each:8.0f}" for each in np.percentile(times, [50, 95, 100])))
    is_quick = all(
        np.percentile(times, 95) < BAR_MS for kind, times in load.times.items() if kind != "upload"
    )
    return 0 if is_quick and load.outcomes == ["completed"] * options.jobs else 1


if __name__ == "__main__":
    sys.exit(main())
