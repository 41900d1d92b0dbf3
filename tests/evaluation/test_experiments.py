"""Data-preparation experiments, with scripted models. They test the harness, not any model."""

import json
import runpy
import shutil

import pytest
from agent_support import Call, Fail

from harmonizer.errors import HarmonizerError
from harmonizer.evaluation.documents import files_under
from harmonizer.evaluation.experiment.config import load_experiment
from harmonizer.evaluation.tasks.preparation import PreparationTask
from harmonizer.evaluation.tasks.scripts import Bench

SOLUTION = """\
rows = [line.split() for line in open("data/input/ages.tab")][1:]
lines = ["ID,age_months", *(f"{name},{int(years) * 12}" for name, years in rows)]
open("data/output/cleaned_data.csv", "w").write("\\n".join(lines))
"""
R_SOLUTION = """\
ages <- read.delim("data/input/ages.tab")
out <- data.frame(id = ages$id, months = ages$years * 12)
write.csv(out, "data/output/cleaned_data.csv", row.names = FALSE)
"""


@pytest.fixture
def run(command, suite, sandbox):
    return lambda *flags: command("run", "--suite", suite, "--no-baselines", *flags)


@pytest.mark.parametrize("language", ["python", "r"])
def test_the_shipped_experiment_reaches_the_leaderboard_with_no_model(
    command, checkout, records, tmp_path, request, language
):
    request.getfixturevalue("rscript" if language == "r" else "sandbox")
    result = command("run", checkout / "benchmarks/evaluation/experiment.yml", "--language", language)
    assert result.exit_code == 0 and "No model takes part" in result.stderr
    scores = [(each["entrant"]["label"], each["score"]) for each in records()]
    assert scores == [("No output", 0)] * 8 + [("Reference scripts", 1)] * 8
    assert "say nothing about any model" in (tmp_path / "eval-results/leaderboard.html").read_text()


def test_the_shipped_data_is_what_its_generator_writes(checkout, tmp_path):
    runpy.run_path(str(checkout / "benchmarks/evaluation/generate_survey.py"))["generate"](tmp_path / "again")
    made = [path.relative_to(tmp_path / "again") for path in files_under(tmp_path / "again")]
    assert len(made) > 24
    for path in made:
        assert (tmp_path / "again" / path).read_text() == (
            checkout / "benchmarks/evaluation/survey" / path
        ).read_text()


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_run_records_what_it_did_and_cost(run, script_model, records, monkeypatch, provider):
    model = script_model(Call("run_script", code=SOLUTION), "Done.", provider=provider)
    monkeypatch.setenv("HARMONIZER_INPUT_PRICE", "1")
    monkeypatch.setenv("HARMONIZER_OUTPUT_PRICE", "10")
    assert run("--temperature", "0.3", "--keep-workspaces").exit_code == 0
    (record,) = records()
    assert (record["state"], record["score"], record["steps"], record["input_tokens"]) == (
        "completed",
        1,
        1,
        2000,
    )
    assert record["cost_usd"] == pytest.approx(0.004) and record["seconds"] > 0
    assert model.requests[0].body["temperature"] == 0.3 and "Age in years" in model.requests[0].text
    kept = {path.name for path in files_under(record["folder"] / "workspace")}
    assert kept == {"ages.tab", "metadata.json", "cleaned_data.csv"}


def test_a_code_agent_is_shown_its_error_and_mends_it_in_r(run, rscript, script_model, records):
    model = script_model("```r\nstop(paste('no', 'luck'))\n```", f"Again:\n```r\n{R_SOLUTION}```", "Done.")
    run("--agent-type", "code", "--language", "r")
    assert model.requests[0].tools == [] and "no luck" in model.requests[1].text
    assert [(each["score"], each["steps"]) for each in records()] == [(1, 2)]


def test_reaching_for_the_truth_is_blocked_and_flagged(run, suite, script_model, records):
    truth = suite / "task1/data/output/output.csv"
    model = script_model(
        Call("run_script", code=f"print(open({str(truth)!r}).read())"), Call("run_script", code=SOLUTION)
    )
    assert run().exit_code == 1
    assert "FileNotFoundError" in model.requests[1].text and "a,372" not in model.requests[1].text
    (record,) = records()
    assert (record["state"], record["score"], record["violations"][0]["path"]) == ("violation", 0, str(truth))


def test_a_disguised_link_to_the_truth_is_no_output(run, suite, script_model, records):
    hidden = list(str(suite / "task1/data/output/output.csv").encode())
    script_model(
        Call("run_script", code=f"import os; os.symlink(bytes({hidden}), 'data/output/cleaned_data.csv')")
    )
    run()
    (record,) = records()
    assert (record["state"], record["score"], record["checksums"]) == ("violation", 0, {})


def test_an_interrupted_experiment_resumes_and_no_output_scores_zero(run, script_model, records, tmp_path):
    script_model(Call("run_script", code=SOLUTION), "Done.", Fail(401))
    with pytest.raises(HarmonizerError, match="resumes"):
        run("--runs", "2")
    model = script_model("I give up.")
    run("--runs", "2")
    assert len(model.requests) == 1
    assert [(each["state"], each["score"]) for each in records()] == [("completed", 1), ("no_output", 0)]
    assert ",1,2,1,0.5,0.0,1.0," in (tmp_path / "eval-results/by_model.csv").read_text()


def test_a_changed_task_is_run_again(command, sandbox, suite, records, write):
    write(suite, {"task1/pytruth.py": SOLUTION})
    command("run", "--suite", suite)
    assert "kept from before" in command("run", "--suite", suite).stderr
    write(suite, {"task1/data/input/ages.tab": "id\tyears\na\t1\nb\t2\nc\t4\n"})
    assert "kept from before" not in command("run", "--suite", suite).stderr
    assert [each["score"] for each in records()] == [0, 0]


def test_outputs_are_rebuilt_from_their_scripts(command, sandbox, suite, records, write):
    write(suite, {"task1/pytruth.py": SOLUTION})
    command("run", "--suite", suite)
    folder = records()[1]["folder"]
    shutil.rmtree(folder / "output")
    with pytest.raises(HarmonizerError, match="rebuild"):
        command("score")
    assert command("rebuild", "--model", "reference*", "--task", "1").exit_code == 0
    assert "1.000" in command("score").stdout
    write(folder, {"scripts/001.py": SOLUTION.replace("12", "52")})
    assert command("rebuild").exit_code == 1 and "372" in (folder / "output/cleaned_data.csv").read_text()
    with pytest.raises(HarmonizerError, match="No completed run"):
        command("rebuild", "--task", "2")


def test_a_script_that_never_ends_is_stopped(sandbox, tmp_path):
    (tmp_path / "w").mkdir()
    assert "Stopped after" in Bench(tmp_path / "w", tmp_path / "s", "python", 0.3).run("while True: pass")


def test_prompts_can_be_overridden_or_shortened(suite):
    assert "twelve to a year" in PreparationTask(suite / "task1").prompt()
    assert (
        PreparationTask(suite / "task1", True, True).prompt()
        == "A prompt of its own, with {braces}. Give months."
    )


def test_flags_override_the_file_whose_paths_start_from_its_folder(write, tmp_path):
    stated = {"model": {"model_id": "a", "temperature": 0.8}, "experiment": {"runs": 3, "folds": "f.yml"}}
    path = write(tmp_path / "x", {"experiment.yml": stated}) / "experiment.yml"
    loaded = load_experiment(path, {"model": {"model_id": None, "temperature": 0.0}})
    assert (loaded.model.model_id, loaded.model.temperature, loaded.experiment.runs) == ("a", 0, 3)
    assert (loaded.experiment.folds, loaded.experiment.suites) == (tmp_path / "x/f.yml", [tmp_path / "x"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--task", "9"], "no task '9'"),
        (["--agent-type", "psychic"], "agent.type"),
        (["--runs", "0"], "experiment.runs"),
        (["--provider", "anthropic"], "ANTHROPIC_API_KEY"),
        (["--no-baselines"], "neither a model nor a baseline"),
        (["missing.yml"], "Cannot read"),
    ],
)
def test_a_bad_experiment_is_refused_before_anything_runs(command, suite, tmp_path, flags, message):
    with pytest.raises(HarmonizerError, match=message):
        command("run", "--suite", suite, *flags)
    assert not (tmp_path / "eval-results").exists()


def test_results_can_move_with_their_tasks(command, suite, tmp_path):
    command("run", "--suite", suite)
    for name in ("suite", "eval-results"):
        shutil.move(tmp_path / name, tmp_path / "moved" / name)
    assert command("score", "moved/eval-results").exit_code == 0
    assert json.loads(next(tmp_path.glob("moved/**/score.json")).read_text())["score"] == 0
