"""Time `harmonizer run` against a script that only reads the same file with pandas and writes JSON.

    uv run python benchmarks/speed.py [wide] [long] [mixed] [million]

Both are whole processes. Each run of ours starts with no database, so it includes the migrations.
`mixed` is `long` in four environments. It exits with 1 if that takes more than 1.5 times as long.
"""

import compileall
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import harmonizer
from harmonizer.wording import counted

BASELINE = "import sys, pandas; pandas.read_csv(sys.argv[1], dtype=str).to_json(sys.argv[2])"
SHAPES = {
    "wide": (100, 100, 7),
    "long": (100_000, 20, 5),
    "mixed": (100_000, 20, 5),
    "million": (1_000_000, 20, 3),
}
"""Rows, columns and repeats."""

Cell = Callable[[random.Random, int], str]


def number(low: float, high: float, digits: int) -> Cell:
    return lambda rng, _: "NA" if rng.random() < 0.01 else f"{rng.uniform(low, high):.{digits}f}"


def one_of(*texts: str) -> Cell:
    return lambda rng, _: rng.choice(texts)


COLUMNS: dict[str, Cell] = {
    "Sample ID": lambda _, row: f"S{row:07d}",
    "Latitude": lambda rng, _: f"{rng.uniform(38, 40):.5f}",
    "Longitude": lambda rng, _: f"{rng.uniform(-99, -96):.5f}",
    "Date": lambda rng, _: f"{rng.randint(1, 12)}/{rng.randint(1, 28)}/{rng.randint(2015, 2024)}",
    "Depth (cm)": one_of("0-10", "10-30", "30-60"),
    "Elevation (ft)": number(900, 1600, 0),
    "pH": number(4, 9, 2),
    "Soil temp (C)": number(2, 30, 2),
    "Moisture (%)": number(5, 45, 2),
    "Total C (%)": number(0.5, 8, 3),
    "Total N (%)": number(0.05, 0.8, 3),
    "NO3-N (mg/kg)": number(0.1, 40, 3),
    "NH4-N (mg/kg)": number(0.1, 25, 3),
    "Country": one_of("USA"),
    "State": one_of("Kansas"),
    "Site": lambda rng, _: f"Ridge {rng.randint(1, 200)}",
    "env_medium": one_of("soil", "grassland soil", "agricultural soil"),
    "Tillage": one_of("chisel", "disc plough", "drill"),
    "Barcode": lambda rng, _: f"{rng.getrandbits(40):010x}",
    "Notes": one_of("", "", "", "roots, stones", "resampled"),
}


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    megabytes: float


def write_sheet(path: Path, rows: int, width: int, is_mixed: bool = False) -> None:
    """Names, coordinates and barcodes are distinct in every row, and 1% of measurements are missing."""
    assays = {f"Assay {n} (mg/kg)": number(0, 500, 2) for n in range(width - len(COLUMNS))}
    columns, rng = COLUMNS | assays, random.Random(1)
    columns |= {"env_medium": one_of("soil", "fresh water", "sediment", "leaf")} if is_mixed else {}
    with path.open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(columns)
        writer.writerows([cell(rng, row) for cell in columns.values()] for row in range(rows))


def measure(command: list[str], folder: Path) -> Usage:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HARMONIZER_")}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(runs: list[Usage]) -> Usage:
    return Usage(
        *(statistics.median(getattr(run, name) for run in runs) for name in ("wall", "cpu", "megabytes"))
    )


def compare(shape: str, scratch: Path) -> Usage:
    rows, width, repeats = SHAPES[shape]
    sheet = scratch / f"{shape}.csv"
    write_sheet(sheet, rows, width, shape == "mixed")
    ours, theirs = [], []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            folder = Path(name)
            theirs.append(measure([sys.executable, "-c", BASELINE, str(sheet), "rows.json"], folder))
            ours.append(
                measure(
                    [sys.executable, "-m", "harmonizer", "run", str(sheet), "--out", "out", "--no-agent"],
                    folder,
                )
            )
            outputs = json.loads((folder / "out/draft_mapping.json").read_bytes())["outputs"]
            summary = json.loads((folder / "out/curation_report.json").read_bytes())["summary"]
    our, their = median(ours), median(theirs)
    print(
        f"{rows:,} x {width} in {counted(len(outputs), 'output')}: "
        f"{our.wall:.2f} s against {their.wall:.2f} s, ratio {our.wall / their.wall:.2f} "
        f"(CPU {our.cpu:.2f} s, ratio {our.cpu / their.cpu:.2f}), {our.megabytes:.0f} MB, "
        f"{summary['columns_mapped']} columns mapped, {summary['cells_written']:,} values written"
    )
    return our


def main(shapes: list[str]) -> None:
    compileall.compile_dir(Path(harmonizer.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        results = {shape: compare(shape, Path(scratch)) for shape in shapes}
    if {"long", "million"} <= results.keys():
        growth = results["million"].wall / results["long"].wall
        print(f"A million rows take {growth:.1f} times as long as 100,000")
    if {"long", "mixed"} <= results.keys():
        growth = results["mixed"].wall / results["long"].wall
        print(f"Four environments take {growth:.2f} times as long as one")
        sys.exit(growth > 1.5)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SHAPES))
