"""Time `harmonizer run` on a wide logger file against a hand-tuned pandas melt of the same file.

    uv run python benchmarks/soil_speed.py [--readings 5000000] [--decimals 7]

Both run as fresh processes, and are measured by CPU time and peak memory. The melt reads only the columns
it needs with pyarrow, converts the times, drops sentinels, scales, and writes a long CSV with pandas or,
as a harder yardstick, with pyarrow. Harmonizer also validates, pivots, and writes all its other files.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--readings", type=int, default=5_000_000)
    parser.add_argument(
        "--decimals", type=int, default=7, help="of a fraction; more give more distinct values"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, source = Path(scratch), Path(scratch) / "Fen.csv"
        expected = write_logger_file(source, options.readings, options.decimals)
        run = ["run", str(source), "--target", "soil-moisture", "--timezone", "Etc/GMT+7", "--no-agent"]
        seconds, gigabytes = measure(["-m", "harmonizer", *run], folder)
        written = pd.read_parquet(next(folder.glob("jobs/*/harmonized.parquet"))).iloc[:, 6:].count().sum()
        print(f"harmonizer: {written:,} of {expected:,} readings, {seconds:.1f} s, {gigabytes:.2f} GB")
        ratios = {}
        for writer in ("pandas", "pyarrow"):
            theirs, memory = measure(["-c", MELT, str(source), str(folder / "long.csv"), writer], folder)
            ratios[writer] = seconds / theirs
            print(f"melt written by {writer}: {theirs:.1f} s, {memory:.2f} GB, ratio {ratios[writer]:.2f}")
    return int(written != expected or ratios["pyarrow"] > 4 or gigabytes >= 2)


if __name__ == "__main__":
    sys.exit(main())
