"""Check that cost follows the work: in many files, in one answer, and after many edits.

    uv run python benchmarks/scaling.py [files] [answer] [edits]

Exits with 1 if a figure is past its bound.
"""

import compileall
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from speed import measure, median, write_sheet

import harmonizer
from harmonizer.job.job import Job
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.steps import AnyStep
from harmonizer.settings import load_settings

ROWS = 200
"""In each logger file, with three readings in a row."""


def write_package(folder: Path, files: int) -> Path:
    """One file for each plot, each with its own readings and days."""
    folder.mkdir()
    rng = random.Random(1)
    for number in range(files):
        times = pd.date_range(pd.Timestamp("2021-06-01") + pd.Timedelta(days=number), periods=ROWS, freq="h")
        readings = {f"VWC_{depth}cm (%)": [rng.randint(50, 450) / 10 for _ in times] for depth in (5, 15, 30)}
        table = pd.DataFrame({"TIMESTAMP": times, "Site": f"Plot {number}", **readings})
        table.to_csv(folder / f"plot{number:03d}.csv", index=False)
    return folder


def finished_job(path: Path, target: str) -> Job:
    job = JobStore(load_settings()).create(JobRequest([path], target=target, use_agent=False))
    run_job(job)
    return job


def seconds_to_decide(job: Job, steps: Sequence[AnyStep]) -> float:
    """Until the open questions are known again, as a page waits for."""
    start = time.perf_counter()
    job.curation.require(by_curator(steps, "A benchmark."))
    job.review()
    return time.perf_counter() - start


def many_files(scratch: Path) -> bool:
    seconds = {}
    for files in (50, 500):
        package = write_package(scratch / f"{files} files", files)
        run = ["-m", "harmonizer", "run", str(package), "--target", "soil-moisture", "--timezone", "UTC"]
        runs = [measure([sys.executable, *run], Path(tempfile.mkdtemp(dir=scratch))) for _ in range(3)]
        seconds[files] = median(runs).cpu
    ratio = seconds[500] / seconds[50]
    print(f"50 files: {seconds[50]:.1f} CPU s; 500 files: {seconds[500]:.1f} CPU s; ratio {ratio:.1f}")
    return ratio <= 7


def one_answer(scratch: Path) -> bool:
    job = finished_job(write_package(scratch / "200 files", 200), "soil-moisture")
    answers = {
        "a site's coordinates": ("coordinates:Plot 7", ["38.9, -106.9", "38.8, -106.9", "38.7, -106.9"]),
        "one file's depths": ("depth", ["1, 2, 3 cm", "2, 4, 6 cm", "3, 6, 9 cm"]),
        "the time zone of all": ("zone", ["America/Denver", "Europe/Paris", "Asia/Tokyo"]),
    }
    slowest = 0.0
    for name, (subject, values) in answers.items():
        times = []
        for value in values:
            review = job.review()
            question = next(each for key, each in review.questions.items() if subject in key)
            times.append(seconds_to_decide(job, question.steps(review.state, value)))
        print(f"One answer on 200 files, {name}: {statistics.median(times):.2f} s")
        slowest = max(slowest, statistics.median(times))
    return slowest < 1


def many_edits(scratch: Path) -> bool:
    write_sheet(scratch / "sheet.csv", 2000, 20)
    job = finished_job(scratch / "sheet.csv", "nmdc")
    times = [
        seconds_to_decide(job, edit_steps(job.review().state, row, "ph", f"{4 + row / 250:.3f}"))
        for row in range(1010)
    ]
    first, last = statistics.median(times[:20]), statistics.median(times[-20:])
    print(
        f"The first edit: {first * 1000:.0f} ms; the 1,000th: {last * 1000:.0f} ms; ratio {last / first:.1f}"
    )
    return last <= 2 * first


def main(names: Sequence[str]) -> int:
    checks = {"files": many_files, "answer": one_answer, "edits": many_edits}
    compileall.compile_dir(Path(harmonizer.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HARMONIZER_JOBS_ROOT"] = f"{scratch}/jobs"
        os.environ["HARMONIZER_DATABASE_URL"] = f"sqlite:///{scratch}/db"
        within_bounds = [checks[name](Path(scratch)) for name in names or checks]
    return int(not all(within_bounds))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
