"""A series that is long enough to be packed gives the same files as one that is not."""

import numpy as np
import pytest

from harmonizer import coded
from harmonizer.tables import delimited

ODD = ["", "NA", "-9999", "probe out", "0", "0.0", "-0.0", "1e1", "007", "12.50", "12.5", "140", "21 %", "<2"]
FILES = ("harmonized.csv", "withheld.csv")


def logger(seed):
    random = np.random.default_rng(seed)
    cells = np.char.mod("%.4f", random.uniform(5, 45, (400, 3)) * [1, 1, -10]).astype(object)
    for text in ODD:
        cells[random.integers(50, 400, 2), random.integers(0, 3, 2)] = text
    times = np.datetime64("2021-06-01T00:00") + np.arange(400) * 10
    lines = [",".join([str(time), *row]) for time, row in zip(times, cells, strict=True)]
    lines[200] = lines[200].rpartition(",")[0]
    return "\n".join(["TIMESTAMP,VWC_5cm_pct,VWC_20cm_pct,MatricPot_5cm_kPa", *lines])


@pytest.mark.parametrize("seeds", [[1], [2, 3]])
def test_packing_changes_no_file_and_no_question(harmonize, monkeypatch, seeds):
    def outcome(package):
        package.answer("depth:", "VWC_20cm_pct=25 cm")
        questions = {each.id: each.question for each in package.job.review().placeholders}
        return package.readings, questions, [package.job.file(name).read_text("utf-8") for name in FILES]

    files = {f"Fen{seed}.csv": logger(seed) for seed in seeds}
    plain = outcome(harmonize(files))
    monkeypatch.setattr(coded.texts, "PACKED", 300)
    monkeypatch.setattr(delimited, "LARGE", 0)
    package = harmonize(files)
    assert outcome(package) == plain
    column = package.state.output.column("volumetric_water_content_m3_m3")
    assert isinstance(column.values, coded.Numbers) and isinstance(column.sources[0].values, coded.Numerals)
