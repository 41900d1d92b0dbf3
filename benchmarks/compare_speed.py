"""`harmonizer compare` on 10,000 rows by 30 columns, against starting pandas and reading both files.

Every column is renamed, 20 are relabelled, some are rounded, and rows and columns are shuffled.
Both commands run as fresh processes; the figure is the median of their CPU times.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

ROWS, REPEATS, LIMIT = 10_000, 5, 5.0


def write_tables(folder: Path) -> list[str]:
    random = np.random.default_rng(0)
    truth = pd.DataFrame({"id": np.arange(ROWS)})
    prediction = truth.copy()
    for number in range(20):
        codes = random.integers(0, 2 + number, ROWS)
        truth[f"category_{number}"] = [f"level {code}" for code in codes]
        prediction[f"c{number}"] = [chr(ord("A") + code) * 2 for code in codes]
    for number in range(9):
        truth[f"measure_{number}"] = values = random.normal(50, 10, ROWS)
        prediction[f"m{number}"] = values.round(2) if number % 2 else values
    truth["remark"] = prediction["r"] = [f"remark {value:x}" for value in random.integers(0, 2**60, ROWS)]
    prediction = prediction.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    prediction.columns = [f"v{number}" for number in range(prediction.shape[1])]
    paths = [str(folder / "truth.csv"), str(folder / "prediction.csv")]
    truth.to_csv(paths[0], index=False)
    prediction.to_csv(paths[1], index=False)
    return paths


def timed(*arguments: str) -> tuple[float, str]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def main() -> int:
    read = "import sys, pandas; [pandas.read_csv(path) for path in sys.argv[1:]]"
    baseline, ours = [], []
    with tempfile.TemporaryDirectory() as folder:
        paths = write_tables(Path(folder))
        for _ in range(REPEATS):
            baseline.append(timed("-c", read, *paths)[0])
            seconds, output = timed("-m", "harmonizer", "compare", *paths, "--json")
            ours.append(seconds)
    ratio, score = statistics.median(ours) / statistics.median(baseline), json.loads(output)["yield"]
    print(f"pandas {statistics.median(baseline):.2f} s, compare {statistics.median(ours):.2f} s")
    print(f"{ratio:.1f} times pandas (limit {LIMIT:g}), yield {score:g}")
    return int(ratio >= LIMIT or score != 1)


if __name__ == "__main__":
    sys.exit(main())
