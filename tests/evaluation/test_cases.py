"""Sheets and soil packages as tasks."""

import csv
import json
import shutil

import pytest
from agent_support import Call

from harmonizer.errors import HarmonizerError
from harmonizer.evaluation.cases import Case
from harmonizer.evaluation.tasks.sheet_score import score_sheet
from harmonizer.evaluation.tasks.soil_score import score_curator, score_package

SHEET_CASE = {
    "context": "Soil cores.",
    "rows": 2,
    "interfaces": ["SoilInterface"],
    "columns": {
        "sample name": ["samp_name"],
        "pH": ["ph"],
        "Qz9": ["elev"],
        "shelf": [],
        "bag": ["sieving", None],
    },
    "cells": [
        {"row": 0, "slot": "samp_name", "expected": "01"},
        {"row": 0, "slot": "ph", "expected": 6.5},
        {"row": 1, "slot": "ph", "expected": None},
        {"row": 1, "slot": "elev", "expected": 310},
    ],
}


@pytest.fixture
def sheets(tmp_path, write):
    files = {"one/case.json": SHEET_CASE, "one/input.csv": "sample name,pH,Qz9\n01,6.5,305\n02,,310\n"}
    return write(tmp_path / "sheets", files)


def test_sheet_figures_tell_wrong_from_open(write, tmp_path):
    def column(slot, status="resolved"):
        return {"proposed_slot": slot, "status": status, "candidates": [{"slot": slot}]}

    columns = {"sample  name": column("samp_name"), "pH": column("ph"), "shelf": column("depth")}
    files = {
        "draft_mapping.json": {
            "interface": "SoilInterface",
            "columns": columns | {"Qz9": column("elev", "open")},
        },
        "mapped_output.json": {"soil_data": [{"samp_name": "1", "ph": 6.50}, {"ph": 65}]},
    }
    found = score_sheet(Case(**SHEET_CASE), write(tmp_path / "out", files))
    assert found.shares == {
        "interface": (1, 1),
        "precision": (2, 3),
        "recall": (2, 3),
        "top3": (3, 3),
        "cells": (1, 4),
    }
    assert found.counts == {"wrong_cells": 2, "invalid": 1, "misread": 0}
    assert found.score == pytest.approx((2 / 3 + 1 / 4) / 2)


def test_a_malformed_output_scores_zero(write, tmp_path):
    found = score_sheet(Case(**SHEET_CASE), write(tmp_path / "out", {"mapped_output.json": "[1, 2"}))
    assert found.score == 0 and "Cannot parse" in found.notes[0]


def test_a_model_is_measured_beside_the_prepass_and_rebuilt(
    command, sheets, script_model, records, write, tmp_path, monkeypatch
):
    evidence = [{"source": "context", "quote_or_paraphrase": '"how high each plot lies"'}]
    steps = [{"step": {"op": "map", "columns": ["Qz9"], "slot": "elev"}, "evidence": evidence}]
    write(
        sheets,
        {
            "one/case.json": SHEET_CASE
            | {"context": "Soil cores. The last column says how high each plot lies."}
        },
    )
    model = script_model(Call("record_decisions", decisions=steps))
    monkeypatch.setenv("HARMONIZER_MAX_ITERATIONS", "2")
    write(tmp_path, {"prompt.txt": "Be a careful curator."})
    command("run", "--suite", sheets, "--system-prompt", "prompt.txt")
    prepass, scripted = records()
    assert "Be a careful curator." in model.requests[0].text
    assert prepass["entrant"]["is_baseline"] and prepass["shares"]["recall"] == [2, 3]
    assert (scripted["state"], scripted["steps"], scripted["shares"]["recall"]) == ("completed", 1, [3, 3])
    assert command("rebuild").exit_code == 0


def test_a_job_that_is_refused_scores_zero(command, sheets, write, records):
    write(sheets, {"one/input.csv": ""})
    command("run", "--suite", sheets)
    assert [(each["state"], each["score"], bool(each["message"])) for each in records()] == [
        ("failed", 0, True)
    ]


def test_soil_packages_run_with_their_clusters_held_out(command, cases, skills, records, tmp_path):
    command("run", "--suite", cases, "--skills", skills, "--task", "aspen,cypress", "--keep-workspaces")
    aspen, cypress = records()
    assert (aspen["score"], aspen["shares"]["locations"], aspen["counts"]) == (1, [1, 1], {"silent": 0})
    assert {path.stem for path in aspen["folder"].glob("workspace/**/exemplars/*")} == {"cypress"}
    assert {path.stem for path in cypress["folder"].glob("workspace/**/exemplars/*")} == {"aspen", "birch"}
    with (tmp_path / "eval-results/by_cluster.csv").open() as table:
        assert [row["cluster"] for row in csv.DictReader(table)] == ["hill", "cypress"]
    assert command("rebuild").exit_code == 0


def test_the_harmonizer_follows_the_bundle_that_it_is_given(command, cases, records, write, tmp_path):
    write(cases, {"aspen/raw/other.csv": (cases / "cypress/raw/readings.csv").read_text()})
    flags = ("run", "--suite", cases, "--task", "aspen", "--soil-mode")
    with pytest.raises(HarmonizerError, match="needs a bundle"):
        command(*flags, "harmonizer")
    command(*flags, "curator", "--out", "curated")
    command(*flags, "harmonizer", "--bundles", "curated")
    assert records()[0]["score"] == pytest.approx(2 / 3)
    bundle = {"curator_decision": "INCLUDE", "data_payload_files": [{"filename": "readings.csv"}]}
    write(cases, {"aspen/expected_bundle.json": bundle})
    command(*flags, "harmonizer")
    assert [(each["kind"], each["score"]) for each in records()] == [("soil-harmonizer", 1)]


def test_soil_figures_forgive_site_names_and_sentinels_but_not_a_shift(cases, write, tmp_path):
    truth = (cases / "aspen/expected.csv").read_text()
    write(cases, {"aspen/expected.csv": truth + "2021-06-02T00:00:00Z,P1,0.1,1,True,60,-9999,,-9999\n"})

    def scored(table, **more):
        out = write(tmp_path / "out", {"harmonized.csv": table} | more)
        return score_package(Case(), cases / "aspen", out, by_model=True, with_curator=True)

    assert scored(truth.replace("P1", "plot 1")).score == 1
    shifted = scored(truth.replace(":00Z", ":00-07:00"))
    assert (shifted.score, shifted.counts["silent"]) == (0, 1) and "Times are +7 h off." in shifted.notes
    asked = {"curation_report.json": {"placeholders": [{"outcome": "left_placeholder"}]}}
    assert scored("", **asked).counts["silent"] == 0


def test_the_curator_is_scored_on_what_the_truth_states(cases, write, tmp_path):
    truth = {"data_payload_files": [{"filename": "a.csv"}], "time_series_inference": {"interval_min": 60}}
    write(cases, {"aspen/expected_bundle.json": truth})
    bundle = truth | {"curator_decision": "FLAG_FOR_REVIEW", "time_series_inference": {"interval_min": 15}}
    found = score_curator(Case(), cases / "aspen", write(tmp_path / "out", {"curator_bundle.json": bundle}))
    assert found.shares == {"decisions": (1, 1), "locations": (0, 1), "files": (1, 1), "interval": (0, 1)}
    assert found.score == pytest.approx(0.5 / 0.7)
    shutil.rmtree(tmp_path / "out")
    assert score_curator(Case(include=False), cases / "aspen", tmp_path / "out").score == 0


def test_a_case_tells_the_contestant_none_of_its_labels(command, sheets, records):
    command("run", "--suite", sheets, "--keep-workspaces")
    manifest = json.loads((records()[0]["folder"] / "workspace/MANIFEST.json").read_text())
    assert manifest["briefing"] == {"context": "Soil cores.", "sheet": None, "timezone": None, "options": []}
