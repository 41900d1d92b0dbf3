"""Time `harmonizer run` on a wide logger file against a hand-tuned pandas melt of the same file.

    uv run python benchmarks/soil_speed.py [--readings 5000000] [--decimals 7] [--runs 5]

Both run as fresh processes, and are measured by median CPU time and peak memory.
The melt reads only the columns it needs with pyarrow, converts the times, drops sentinels, scales, and
writes a long CSV with pandas or, as a harder yardstick, with pyarrow. Harmonizer also validates, pivots,
and writes all its other files.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

DEPTHS = (5, 10, 20, 50, 100)
MELT = """
import sys
import pandas as pd, pyarrow as pa, pyarrow.csv

source, output, writer = sys.argv[1:]
headers = [name for name in pd.read_csv(source, nrows=0) if name.startswith(("VWC", "Matric"))]
wide = pd.read_csv(source, usecols=["TIMESTAMP", *headers], engine="pyarrow")
times = pd.to_datetime(wide.pop("TIMESTAMP")).dt.tz_localize("Etc/GMT+7").dt.tz_convert(None)
wide = wide.mask(wide == -9999)
wide[[name for name in headers if "VWC" in name]] /= 100
# Formatted once, before the melt repeats them.
wide["datetime_UTC"] = times.astype(str)
long = wide.melt("datetime_UTC", var_name="header").dropna()
header = long.pop("header").astype("category")
long["depth_m"] = header.map({name: float(name.split("_")[1][:-2]) / 100 for name in headers}).astype(float)
long["variable"] = header.map({name: name.split("_")[0] for name in headers})
long["site_id"] = "Fen"
if writer == "pandas":
    long.to_csv(output, index=False)
else:
    pyarrow.csv.write_csv(pa.Table.from_pandas(long, preserve_index=False), output)
"""


def write_logger_file(path: Path, readings: int, decimals: int) -> int:
    """Returns how many cells hold a reading."""
    rows, random = readings // (2 * len(DEPTHS)), np.random.default_rng(1)
    columns = {"TIMESTAMP": pd.date_range("2010-01-01", periods=rows, freq="10min")}
    for depth in DEPTHS:
        columns[f"VWC_{depth}cm_pct"] = random.uniform(5, 45, rows).round(decimals - 2)
        columns[f"MatricPot_{depth}cm_kPa"] = -random.uniform(9, 900, rows).round(decimals - 2)
        columns[f"Temp_{depth}cm_C"] = random.uniform(0, 25, rows).round(1)
    table = pd.DataFrame(columns)
    table.iloc[::100, 1] = -9999
    table.to_csv(path, index=False)
    return rows * 2 * len(DEPTHS) - len(table[::100])


def measure(arguments: list[str], folder: Path) -> tuple[float, float]:
    """CPU seconds and peak gigabytes."""
    state = {
        "HARMONIZER_JOBS_ROOT": str(folder / "jobs"),
        "HARMONIZER_DATABASE_URL": f"sqlite:///{folder}/db",
    }
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *arguments], env=os.environ | state, cwd=folder, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[:3]} failed with status {status}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def count_readings(parquet: Path) -> int:
    """From the file's own statistics. A child's peak memory would include what this process has held."""
    metadata = pq.read_metadata(parquet)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return sum(
        group.column(at).statistics.num_values for group in groups for at in range(6, group.num_columns)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--readings", type=int, default=5_000_000)
    parser.add_argument(
        "--decimals", type=int, default=7, help="of a fraction; more give more distinct values"
    )
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, source = Path(scratch), Path(scratch) / "Fen.csv"
        expected = write_logger_file(source, options.readings, options.decimals)
        run = ["run", str(source), "--target", "soil-moisture", "--timezone", "Etc/GMT+7", "--no-agent"]
        melt = ["-c", MELT, str(source), "long.csv"]
        commands = {
            "harmonizer": ["-m", "harmonizer", *run],
            "melt written by pyarrow": [*melt, "pyarrow"],
            "melt written by pandas": [*melt, "pandas"],
        }
        seconds, gigabytes, counts = (
            defaultdict[str, list[float]](list),
            defaultdict[str, float](float),
            set(),
        )
        *compared, slow = commands
        for name in [*compared * options.runs, slow]:  # In turns, so that a slow spell falls on both alike.
            with tempfile.TemporaryDirectory(dir=folder) as fresh:
                time, memory = measure(commands[name], Path(fresh))
                counts |= set(map(count_readings, Path(fresh).glob("jobs/*/harmonized.parquet")))
            seconds[name].append(time)
            gigabytes[name] = max(gigabytes[name], memory)
    print(f"harmonizer wrote {min(counts):,} of {expected:,} readings")
    ratios = {name: median(seconds["harmonizer"]) / median(each) for name, each in seconds.items()}
    for name, each in seconds.items():
        spread = f"{median(each):.1f} s ({min(each):.1f} to {max(each):.1f})"
        print(f"{name}: {spread}, {gigabytes[name]:.2f} GB, ratio {ratios[name]:.2f}")
    return int(counts != {expected} or ratios["melt written by pyarrow"] > 4 or gigabytes["harmonizer"] >= 2)


if __name__ == "__main__":
    sys.exit(main())
