"""How fast the web app answers: edits on 1,000 x 50, the grid on 100,000 rows, the list of 10,000 jobs.

python benchmarks/workbench.py

It starts a server of its own. Server CPU time needs Linux, and the browser's figures need Chromium.
"""

import csv
import io
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import httpx2
from playwright.sync_api import Page, sync_playwright
from sqlalchemy import insert

from harmonizer.database import JobRow, connect
from harmonizer.settings import load_settings
from harmonizer.targets import load_target

REPEATS = 20
COLUMNS = 50
# Measured in the page, from the key to the frame that shows the result.
TIME_UNTIL_TEXT = """([selector, text]) => {
  window.shown = new Promise((resolve) => addEventListener("keydown", (event) => {
    const look = () => document.querySelector(selector)?.textContent.includes(text)
      ? resolve(performance.now() - event.timeStamp) : requestAnimationFrame(look);
    look();
  }, {capture: true, once: true}));
}"""
SCROLL_TO_ROW = """(row) => new Promise((resolve) => {
  const start = performance.now();
  const parts = [...document.querySelectorAll(".grid *")];
  const viewport = parts.find((each) => each.scrollHeight > 1e6 && each.clientHeight < 1e3 &&
    each.clientWidth > 99 && getComputedStyle(each).overflowY === "auto");
  viewport.scrollTop = row * 28;
  const look = () => document.querySelector(`.ag-row[row-index="${row + 5}"] [col-id=samp_name]`)?.textContent
    ? resolve(performance.now() - start) : requestAnimationFrame(look);
  look();
})"""


@dataclass
class Server:
    client: httpx2.Client
    pid: int
    database_url: str

    def cpu_seconds(self) -> float:
        with suppress(OSError):
            user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
            return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
        return float("nan")

    def run_job(self, text: str) -> str:
        started = self.client.post("/api/jobs", files={"files": ("a.csv", text)}, data={"interface": "water"})
        path = f"/api/jobs/{started.json()['id']}"
        while (job := self.client.get(path).json())["status"] in ("pending", "running"):
            time.sleep(0.3)
        assert job["summary"]["columns_mapped"] == COLUMNS, job
        return path

    def measure(self, name: str, action: Callable[[int], object]) -> None:
        """An action may return its own time in milliseconds."""
        action(REPEATS)
        times, cpu = [], self.cpu_seconds()
        for number in range(REPEATS):
            start = time.perf_counter()
            result = action(number)
            times.append(result if isinstance(result, int | float) else 1000 * (time.perf_counter() - start))
        cpu = 1000 * (self.cpu_seconds() - cpu) / REPEATS
        print(f"{name:<52}{median(times):>8.0f}{max(times):>8.0f}{cpu:>12.0f}", flush=True)


@contextmanager
def running_server(folder: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    database_url = f"sqlite:///{folder}/harmonizer.db"
    environment = {
        name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPYCACHEPREFIX") if name in os.environ
    }
    environment |= {"HARMONIZER_DATABASE_URL": database_url, "HARMONIZER_OFFLINE": "1"}
    command = [sys.executable, "-m", "harmonizer.web", "--port", str(port)]
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    hooks = {"response": [httpx2.Response.raise_for_status]}
    client = httpx2.Client(
        base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False, event_hooks=hooks
    )
    try:
        while process.poll() is None:
            with suppress(httpx2.TransportError):
                client.get("/healthz")
                break
            time.sleep(0.2)
        yield Server(client, process.pid, database_url)
    finally:
        process.terminate()
        process.wait()


def sheet(rows: int) -> str:
    """Water samples whose columns all map. The first 30 have a pH that will not convert."""
    target = load_target("nmdc", load_settings())
    water, chance = target.schema.interface("water"), random.Random(1)
    columns = {
        "samp_name": [f"S{row}" for row in range(rows)],
        "ph": [f"bad {row}" if row < 30 else f"{chance.uniform(6, 9):.2f}" for row in range(rows)],
        "collection_date": [f"2023-{row % 12 + 1:02}-{row % 28 + 1:02}" for row in range(rows)],
        "lat_lon": [f"{40 + row % 200 / 100:.2f} -70.5" for row in range(rows)],
    }
    for slot in water.slots.values():
        rule = target.rule(water, slot)
        if len(columns) < COLUMNS and slot.name not in columns and rule.kind in ("quantity", "number"):
            unit = next(iter(slot.storage_units), "") if rule.kind == "quantity" else ""
            columns[slot.name] = [f"{chance.uniform(1, 9):.2f} {unit}".strip() for _ in range(rows)]
    text = io.StringIO()
    csv.writer(text).writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def edits(server: Server, job: str) -> None:
    def send(method: str, path: str, **body: object) -> httpx2.Response:
        return server.client.request(method, f"{job}/{path}", json=body)

    def edit_and_undo(number: int) -> float:
        entry = send("PUT", f"rows/{number + 200}/ph", value="7").json()["entries"][0]
        return 1000 * send("POST", "undo", entry=entry).elapsed.total_seconds()

    def remap(number: int) -> object:
        return send("POST", "mappings", columns=["lat_lon"], slot="lat_lon", reading={"region": f"R{number}"})

    server.measure("1,000 x 50: edit a cell", lambda n: send("PUT", f"rows/{n + 100}/ph", value="7"))
    server.measure("1,000 x 50: fill a slot", lambda n: send("POST", "fills", slot="elev", value=str(n)))
    server.measure("1,000 x 50: change a mapping", remap)
    server.measure("1,000 x 50: undo (CPU includes the edit)", edit_and_undo)


def open_job(page: Page, server: Server, job: str, tab: str) -> None:
    page.goto(f"{server.client.base_url}/job/{job.rpartition('/')[2]}?tab={tab}")
    page.wait_for_function("window.did_handshake")


def edits_in_browser(server: Server, job: str, page: Page) -> None:
    def timed_key(key: str, selector: str, text: str) -> float:
        page.evaluate(TIME_UNTIL_TEXT, [selector, text])
        page.keyboard.press(key)
        return page.evaluate("window.shown")

    def answer(number: int) -> float:
        at = 0 if number == REPEATS else number + 1
        return timed_key("x", ".question h2", f"'bad {at + 1}'")

    def edit(number: int) -> float:
        selector = f".ag-row[row-index='{number % 10}'] .ag-cell[col-id='samp_name']"
        page.click(selector)
        page.keyboard.type(f"new {number}")
        return timed_key("Enter", selector, f"new {number}")

    open_job(page, server, job, "questions")
    page.locator(".queue .item", has_text="'bad 0'").click()
    page.wait_for_selector(".question h2:has-text('bad 0')")
    server.measure("1,000 x 50, in Chromium: answer to next question", answer)
    page.keyboard.press("d")
    server.measure("1,000 x 50, in Chromium: cell edit to new value", edit)


def large_grid(server: Server, page: Page | None) -> None:
    job, get = server.run_job(sheet(100_000)), server.client.get
    server.measure("100,000 x 50: a page of 100 rows", lambda n: get(f"{job}/rows?offset={n * 4900}"))
    server.measure("100,000 x 50: the rows with problems", lambda _: get(f"{job}/rows?problems=true&slot=ph"))
    server.measure("100,000 x 50: the story of a cell", lambda n: get(f"{job}/rows/{n * 4900}/ph"))
    server.measure(
        "100,000 x 50: edit a cell", lambda n: server.client.put(f"{job}/rows/{n}/ph", json={"value": "7"})
    )

    if page:
        open_job(page, server, job, "data")
        page.wait_for_selector(".ag-cell[col-id='samp_name']:has-text('S0')")
        server.measure(
            "100,000 x 50, in Chromium: scroll to unseen rows",
            lambda n: page.evaluate(SCROLL_TO_ROW, (n + 1) * 4500),
        )


def long_list(server: Server, job: str) -> None:
    summary, get = server.client.get(job).json()["summary"], server.client.get
    same = {
        "target": "nmdc",
        "status": "completed",
        "max_iterations": 10,
        "context": "A study of soils. " * 10,
    }
    rows = [
        same
        | {"id": f"job{n}", "source_filename": f"cores_{n}.csv", "summary": summary | {"ready": n % 3 == 0}}
        for n in range(10_000)
    ]
    with connect(server.database_url).begin() as session:
        session.execute(insert(JobRow), rows)
    server.measure("10,000 jobs: the page /", lambda n: get(f"/?offset={n * 450}"))
    server.measure("10,000 jobs: search and filter", lambda n: get(f"/api/jobs?q=cores_{n}&status=ready"))


def main() -> None:
    print(f"{'milliseconds':<52}{'median':>8}{'worst':>8}{'server CPU':>12}")
    chromium = shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium) if chromium else None
        page = browser.new_page(viewport={"width": 1366, "height": 768}) if browser else None
        job = server.run_job(sheet(1000))
        edits(server, job)
        if page:
            edits_in_browser(server, job, page)
            page.goto("about:blank")
        long_list(server, job)
        large_grid(server, page)


if __name__ == "__main__":
    main()
