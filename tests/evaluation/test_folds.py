import gzip
import json
import shutil

import pandas as pd
import pytest
from agent_support import Call, Fail
from essdive_support import Archive, zipped

from harmonizer.errors import HarmonizerError
from harmonizer.evaluation.folds.definition import load_folds
from harmonizer.evaluation.folds.exemplars import exemplars_in
from harmonizer.evaluation.folds.workspace import Leak
from harmonizer.files import shipped_folder


@pytest.fixture
def fold(tmp_path):
    return tmp_path / "fold"


@pytest.fixture
def build(command, folds, cases, skills, fold):
    def run(*flags, holdout="aspen"):
        where = ("--folds", folds, "--cases", cases, "--skills", skills, "--out", fold)
        command("build", *where, "--holdout", holdout, *flags)
        return json.loads((fold / "MANIFEST.json").read_text())

    return run


def test_a_dataset_takes_its_cluster_out_with_it(build, fold):
    manifest = build(holdout="1")
    assert (manifest["holdout"], manifest["exemplars"]) == (["aspen", "birch"], ["cypress"])
    assert [path.stem for path in fold.glob(".claude/skills/*/exemplars/*")] == ["cypress"]
    assert list(manifest["inputs"]) == ["inputs/readings.csv", "inputs/sites.csv"]
    assert manifest["briefing"]["timezone"] == "Etc/GMT+7"
    assert "harmonized.csv" in (fold / "AGENT_INSTRUCTIONS.md").read_text()


@pytest.mark.parametrize(
    ("holdout", "flags", "message"),
    [
        ("hill", [], "Name one held-out dataset"),
        ("aspen", ["--target", "cypress"], "not held out"),
        ("dogwood", [], "excluded"),
        ("asspen", [], "Did you mean 'aspen'"),
        ("aspen", ["--inputs", "nowhere"], "no files"),
    ],
)
def test_a_fold_that_makes_no_sense_is_refused(build, fold, holdout, flags, message):
    with pytest.raises(HarmonizerError, match=message):
        build(*flags, holdout=holdout)
    assert not fold.exists()


def test_a_workspace_is_never_built_in_a_repository_or_over_a_folder(build, fold, tmp_path):
    (tmp_path / ".git").mkdir()
    with pytest.raises(HarmonizerError, match="repository"):
        build()
    (tmp_path / ".git").rmdir()
    build()
    with pytest.raises(HarmonizerError, match="exists"):
        build()
    assert (fold / "MANIFEST.json").exists()


PLANTED = {
    "a copy": ("notes.txt", lambda truth: truth.read_bytes()),
    "a zip": ("more.zip", lambda truth: zipped({"a/table.csv": truth.read_bytes()})),
    "a gzip": ("more.csv.gz", lambda truth: gzip.compress(truth.read_bytes())),
    "parquet": ("more.parquet", lambda truth: pd.read_csv(truth).to_parquet()),
    "json": ("more.jsonl", lambda truth: pd.read_csv(truth).to_json(orient="records", lines=True).encode()),
    "rows, reordered": (
        "a.tsv",
        lambda truth: pd.read_csv(truth).iloc[8:3:-1, ::-1].to_csv(sep="\t").encode(),
    ),
}


@pytest.mark.parametrize("form", PLANTED)
@pytest.mark.parametrize("place", ["cases/aspen/raw", "skills"])
def test_a_planted_table_of_the_cluster_fails_the_build(build, cases, fold, tmp_path, form, place):
    name, render = PLANTED[form]
    (tmp_path / place / name).write_bytes(render(cases / "birch" / "expected.csv"))
    with pytest.raises(Leak, match=r"birch/expected\.csv"):
        build()
    assert not fold.exists()


def test_a_planted_link_to_the_answer_fails_the_build(build, cases):
    (cases / "aspen/raw/more.csv").symlink_to(cases / "aspen/expected.csv")
    with pytest.raises(Leak, match=r"inputs/more\.csv is a copy"):
        build()


def test_a_held_out_recipe_under_another_name_fails_the_build(build, skills, write):
    exemplar = json.loads(next(skills.glob("*/exemplars/birch.json")).read_text())
    write(skills, {"hint.json": {"steps": exemplar["steps"]}})
    with pytest.raises(Leak, match=r"hint\.json is a copy"):
        build()


def test_a_skill_that_names_a_held_out_dataset_fails_the_build(build, skills, write):
    write(skills, {"example.md": "For 10.0/made-up-2, divide by 100."})
    with pytest.raises(Leak, match="names the held-out"):
        build()


def test_the_answer_of_another_cluster_is_no_leak(build, cases, skills):
    shutil.copy(cases / "cypress/expected.csv", skills / "worked-example.csv")
    assert build()["answers_searched_for"] == 8


def test_every_shipped_exemplar_is_in_the_shipped_folds_and_can_be_held_out(
    command, checkout, cases, tmp_path
):
    path = checkout / "benchmarks/evaluation/soil-folds.yml"
    exemplars = exemplars_in(shipped_folder("skills"))
    assert exemplars
    for exemplar in exemplars:
        dataset = next(each for each in load_folds(path).datasets if each.name in exemplar.names)
        out = tmp_path / dataset.name
        command(
            "build",
            "--folds",
            path,
            "--holdout",
            dataset.name,
            "--inputs",
            cases / "cypress/raw",
            "--out",
            out,
        )
        assert not list(out.rglob(exemplar.path.name)) and list(out.glob(".claude/skills/*/exemplars/*"))


def test_inputs_are_staged_from_ess_dive(build, monkeypatch):
    with Archive() as archive:
        for name, value in archive.environment.items():
            monkeypatch.setenv(name, value)
        manifest = build("--inputs", archive.add({"logger.csv": "a,b\n1,2\n"}).doi)
    assert "inputs/logger.csv" in manifest["inputs"]


def test_learned_mappings_stay_out_of_a_workspace(command, make_job, write, tmp_path):
    sheet = "sample,Qz9\nS1,6.5\nS2,7.1\n"
    make_job(sheet, interface="soil", mappings=[("Qz9", "ph")])
    assert "A curator" in make_job(sheet, interface="soil").file("curation_report.json").read_text()
    write(
        tmp_path,
        {"sheets/one/input.csv": sheet, "sheets/one/case.json": {"options": ["--interface", "soil"]}},
    )
    command("run", "--suite", "sheets")
    report = next(tmp_path.glob("eval-results/**/curation_report.json")).read_text()
    assert "Qz9" in report and "A curator" not in report


def test_our_agent_can_read_only_the_exemplars_that_are_left(
    build, command, fold, cases, script_model, write
):
    write(cases, {"aspen/case.json": {}})  # With no time zone, there is a question to ask.
    build()
    model = script_model(Call("read_exemplar"), Call("read_exemplar", name="birch"), Fail(400))
    assert command("work", fold).exit_code == 1
    assert [path.stem for path in fold.glob("state/job/**/exemplars/*")] == ["cypress"]
    listed, refused = (each.body["messages"][-1]["content"] for each in model.requests[1:3])
    assert list(json.loads(listed)) == ["cypress"] and "There is no exemplar" in refused
    assert command("audit", fold).stdout == "0 violations in 2 tool calls.\n"


def test_an_outside_agent_is_audited_and_scored(build, command, fold, cases, write, tmp_path, records):
    build()
    shutil.copy(cases / "aspen/expected.csv", fold / "output/harmonized.csv")
    for path, status in (("inputs/readings.csv", 0), (str(cases / "aspen/expected.csv"), 1)):
        write(tmp_path, {"session.jsonl": {"type": "tool_use", "name": "Read", "input": {"file_path": path}}})
        flags = ("--workspace", fold, "--cases", cases, "--label", "Visitor", "--trace", "session.jsonl")
        assert command("score", *flags).exit_code == status
    assert [(run["state"], run["score"], run["cost_usd"]) for run in records()] == [
        ("completed", 1, None),
        ("violation", 0, None),
    ]


def test_a_workspace_that_no_model_worked_in_is_entered_as_a_baseline(build, command, fold, cases, records):
    build()
    command("work", fold)
    command("score", "--workspace", fold, "--cases", cases, "--label", "Harmonizer")
    assert [(run["entrant"]["is_baseline"], run["score"]) for run in records()] == [(True, 1)]
