"""What a paper saves and costs: the clicks to the end of what the files answer, and the time for a PDF.

    uv run python benchmarks/papers.py CORPUS

A script clicks in Chromium. It confirms the documents' facts, accepts the confident suggestions, and then
confirms each remaining assumption. It exits with 1 past a bound.
"""

import json
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pypdfium2
from playwright.sync_api import Locator, Page, sync_playwright
from speed import measure
from workbench import Server, open_job, running_server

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

    def blocking() -> list[dict[str, object]]:
        return [
            each
            for each in server.client.get(f"{job}/placeholders").json()["placeholders"]
            if each["blocking"]
        ]

    open_job(page, server, job, "questions")
    if any("documents" in each["remedies"] for each in blocking()):
        click(button("^Documents$"), decides=False)
        click(button("^Confirm the"))
        click(button("^Questions"), decides=False)
    while assumed := [each for each in blocking() if each["confirms"]]:
        if page.locator(".question h2").inner_text()[:60] != str(assumed[0]["question"])[:60]:
            click(page.locator(".queue .item").nth(blocking().index(assumed[0])), decides=False)
        click(
            button("^Yes to all") if button("^Yes to all").count() else button(f"^{assumed[0]['no_value']}")
        )
    if button("^Accept [0-9]").count():
        click(button("^Accept [0-9]"))
    print(
        f"{case.name}: {count} clicks; left to answer: {', '.join(str(each['topic']) for each in blocking())}"
    )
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
