"""Run jobs through the web app, and show that its memory levels off.

    uv run python benchmarks/memory.py [--jobs 300]

Each job is an example sheet with headers and texts of its own, so that caches cannot reuse an earlier job's.
It is uploaded and run, its page is opened, and its rows are downloaded. No model is used. Needs Linux.
Exits with 1 if the server grows by more than 10 MB over the last third of the jobs.
"""

import argparse
import os
import re
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx2
from load import SHEETS, Load, service

from harmonizer.database import UNFINISHED

BAR_MB = 10
READINGS = 12
PACE_SECONDS = 1.25
"""The least time for a job. Pages are kept for a minute, so the level depends on how fast they are opened."""


def run_job(http: httpx2.Client, number: int) -> None:
    sheets = [path for path in SHEETS if path.suffix == ".csv"]
    path = sheets[number % len(sheets)]
    header, *rows = path.read_text("latin-1").splitlines()
    content = "\n".join([f"{header},remark {number}", *(f"{row},visit {number}" for row in rows)]).encode(
        "latin-1"
    )
    form = {"use_agent": "false", "context": f"Study {number}."}
    job = http.post("/api/jobs", files={"files": (path.name, content)}, data=form).raise_for_status().json()
    while job["status"] in UNFINISHED:
        time.sleep(0.1)
        job = http.get(f"/api/jobs/{job['id']}").raise_for_status().json()
    for address in ("/", f"/job/{job['id']}", f"/api/jobs/{job['id']}/files/harmonized.csv"):
        http.get(address).raise_for_status()


def resident_mb(http: httpx2.Client) -> float:
    (size,) = re.findall(r"(?m)^process_resident_memory_bytes (.*)", http.get("/metrics").text)
    return float(size) / 2**20


def measure(jobs: int, folder: Path) -> Iterator[tuple[int, float]]:
    """Yield the number of jobs so far, and the server's resident memory."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(folder), "HARMONIZER_OFFLINE": "1"}
    url = f"http://127.0.0.1:{port}"
    with (
        service(["web", "--port", str(port)], environment, folder),
        httpx2.Client(base_url=url, timeout=600, trust_env=False) as http,
    ):
        Load(url, jobs).wait_until_ready()
        yield 0, resident_mb(http)
        for done in range(1, jobs + 1):
            start = time.monotonic()
            run_job(http, done)
            time.sleep(max(0, start + PACE_SECONDS - time.monotonic()))
            if done % max(jobs // READINGS, 1) == 0 or done == jobs:
                yield done, resident_mb(http)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--jobs", type=int, default=300)
    jobs = parser.parse_args().jobs
    late = []
    print(f"{'jobs':>6} {'MB':>6}")
    with tempfile.TemporaryDirectory() as folder:
        for done, size in measure(jobs, Path(folder)):
            print(f"{done:6} {size:6.0f}", flush=True)
            if done >= jobs * 2 // 3:
                late.append(size)
    growth = late[-1] - late[0]
    print(f"{growth:+.0f} MB over the last third")
    return int(growth > BAR_MB)


if __name__ == "__main__":
    sys.exit(main())
