"""What a paper saves and costs: the clicks to the end of what the files answer, and the time for a PDF.

    uv run python benchmarks/papers.py CORPUS

A script clicks in Chromium. It confirms the documents' facts and each other assumption, and takes the first
suggestion wherever there is one. It exits with 1 past a bound.
"""

import json
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import pypdfium2
from playwright.sync_api import Locator, Page, sync_playwright
from speed import measure
from workbench import Server, running_server

MOST_CLICKS = 8
PAGES = 40
REPEATS = 7
EXTRACT = (
    "import sys, pypdfium2 as p; [e.get_textpage().get_text_bounded() for e in p.PdfDocument(sys.argv[1])]"
)


def clicks(server: Server, page: Page, case: Path) -> int:
    files = [("files", (each.name, each.read_bytes())) for each in (case / "input").iterdir()]
    sheet = json.loads((case / "case.json").read_text())["sheet"]
    job = (
        "/api/jobs/" + server.client.post("/api/jobs", files=files, data={"sheet": sheet or ""}).json()["id"]
    )
    while server.client.get(job).json()["status"] in ("pending", "running"):
        time.sleep(0.2)
    count = 0

    def click(control: Locator, decides: bool = True) -> None:
        nonlocal count
        version, count = server.client.get(job).json()["version"], count + 1
        control.first.click()
        while decides and server.client.get(job).json()["version"] == version:
            time.sleep(0.05)
        page.wait_for_timeout(500)

    def button(name: str) -> Locator:
        return page.get_by_role("button", name=re.compile(name))

    def blocking() -> list[dict[str, Any]]:
        return [
            each
            for each in server.client.get(f"{job}/placeholders").json()["placeholders"]
            if each["blocking"]
        ]

    page.goto(f"{server.client.base_url}/job/{job.rpartition('/')[2]}")
    page.wait_for_selector(".panel")
    while answerable := [each for each in blocking() if each["confirms"] or each["candidates"]]:
        question = answerable[0]
        if button("^Confirm the").count():
            click(button("^Confirm the"))
        elif "documents" in question["remedies"]:
            click(button("^Documents$"), decides=False)
        elif not question["confirms"] and button("^Accept [0-9]").count():
            click(button("^Accept [0-9]"))
        elif page.locator(".question h2").inner_text()[:60] != question["question"][:60]:
            click(page.locator(".queue .item").nth(blocking().index(question)), decides=False)
        elif question["confirms"]:
            click(
                button("^Yes to all") if button("^Yes to all").count() else button(f"^{question['no_value']}")
            )
        else:
            click(page.locator(".suggestions .suggestion"))
    print(f"{case.name}: {count} clicks; left: {', '.join(each['id'] for each in blocking())}")
    return count


def pdf_cost(cases: list[Path], folder: Path) -> float:
    """The time that a PDF adds to its sheet's, over the time of a script that only extracts its text."""
    source = next(path for case in cases for path in (case / "input").glob("*.pdf"))
    sheet = next(path for path in source.parent.iterdir() if path != source)
    original, long = pypdfium2.PdfDocument(source), pypdfium2.PdfDocument.new()
    long.import_pages(original, [at % len(original) for at in range(PAGES)])
    long.save(pdf := folder / "paper.pdf")
    run = [sys.executable, "-m", "harmonizer", "run", "--no-agent", str(sheet)]
    commands = [sys.executable, "-c", EXTRACT, str(pdf)], run, [*run, str(pdf)]
    rounds = [[measure(each, folder).wall for each in commands] for _ in range(REPEATS)]
    library, alone, both = map(median, zip(*rounds, strict=True))
    print(f"Extracting {PAGES} pages: {library:.2f} s; the sheet: {alone:.2f} s; both: {both:.2f} s")
    return (both - alone) / library


def main(corpus: Path) -> None:
    cases = sorted(path.parent for path in corpus.resolve().glob("papers/*/case.json"))
    with tempfile.TemporaryDirectory() as name:
        cost = pdf_cost(cases, Path(name))
        with running_server(Path(name)) as server, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            middle = median(clicks(server, page, case) for case in cases)
    print(f"Median clicks: {middle:g}. The PDF adds {cost:.1f} times the library's time.")
    sys.exit(middle > MOST_CLICKS or cost > 2)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
