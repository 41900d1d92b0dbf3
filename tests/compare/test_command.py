import csv
import json
from pathlib import Path

import pandas as pd
import pytest

from harmonizer.cli.compare import compare
from harmonizer.errors import HarmonizerError
from harmonizer.evaluation.compare import compare_tables

TRUTH, PREDICTION = Path("truth.csv"), Path("prediction.tsv")


@pytest.fixture(autouse=True)
def tables():
    TRUTH.write_text("id,kind,mass\n1,oak,1.5\n2,ash,2.5\n3,oak,NA\n4,ash,4\n")
    PREDICTION.write_text("ID\ttree\tmass\n4.0\t=x\t4000\n3.0\ty\t\n2.0\t=x\t2500\n1.0\ty\t1500\n")


def test_text_names_pairings_and_faults(capsys):
    compare(TRUTH, PREDICTION)
    text = capsys.readouterr().out
    for expected in "yield 0.500", "id = ID", "kind = tree", "oak = y", "1000 times the truth":
        assert expected in text


def test_json_and_csv_hold_the_scores_and_pairings(capsys):
    compare(TRUTH, PREDICTION, ["id"], as_json=True, out=Path("out"))
    result = json.loads(capsys.readouterr().out)
    assert (result["correctness"], result["completeness"], result["yield"]) == (0.5, 1, 0.5)
    assert pd.read_csv("out/comparison_summary.csv")["yield"].tolist() == [0.5]
    assert pd.read_csv("out/column_mapping.csv")["wrong"].tolist() == [0, 3]
    categories = list(csv.reader(Path("out/category_mapping.csv").read_text().splitlines()))
    assert categories[1] == ["kind", "ash", "'=x", "2", "True"]


def test_parquet_and_excel_are_read():
    frame = pd.read_csv(TRUTH)
    frame.to_parquet("same.parquet")
    frame.to_excel("same.xlsx", index=False)
    assert compare_tables(TRUTH, "same.parquet").yield_ == compare_tables(TRUTH, "same.xlsx").yield_ == 1


def test_an_empty_prediction_scores_zero_and_an_empty_truth_is_refused():
    Path("empty.csv").touch()
    assert compare_tables(TRUTH, "empty.csv").yield_ == 0
    with pytest.raises(HarmonizerError, match="truth is empty"):
        compare_tables("empty.csv", TRUTH)


@pytest.mark.parametrize(("name", "message"), [("ragged.csv", "line 2"), ("absent.csv", "no file")])
def test_an_unreadable_table_is_refused(name, message):
    Path("ragged.csv").write_text("id,kind\n1,oak,extra\n")
    with pytest.raises(HarmonizerError, match=message):
        compare_tables(TRUTH, name)
