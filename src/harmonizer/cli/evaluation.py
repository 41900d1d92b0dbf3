"""`harmonizer eval`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.wording import counted, printable

app = typer.Typer(help="Hold data out, run models on tasks, audit and rank them.", no_args_is_help=True)

Results = Annotated[Path, Argument(help="The folder of results.")]
Workspace = Annotated[Path, Argument(help="A folder that `eval build` made.")]
Tasks = Annotated[
    list[str] | None, Option("--task", metavar="NAME", help="A task's name, number or pattern.")
]
Cases = Annotated[Path | None, Option(metavar="DIR", help="The labelled cases, a folder for each dataset.")]
Skills = Annotated[Path | None, Option(metavar="DIR", help="Skills to use in place of the shipped ones.")]
TraceFile = Annotated[
    Path | None, Option("--trace", metavar="FILE", help="By default, the workspace's trace.jsonl.")
]
Allowed = Annotated[
    list[Path] | None, Option("--allow", metavar="DIR", help="Another folder that is in bounds.")
]
NoAgent = Annotated[bool, Option("--no-agent", help="Use no model, even if one is set up.")]
ProviderName = Annotated[
    str | None, Option(metavar="NAME", help="The model's provider, if not the settings'.")
]
ModelName = Annotated[str | None, Option(metavar="NAME", help="The model, if not the settings'.")]
RESULTS = Path("eval-results")


@app.command()
def build(
    folds: Annotated[Path, Option(metavar="FILE", help="The YAML of datasets and clusters.")],
    holdout: Annotated[list[str], Option(metavar="NAMES", help="Datasets or clusters, comma-separated.")],
    target: Annotated[str | None, Option(metavar="NAME", help="The held-out dataset to work on.")] = None,
    cases: Cases = None,
    inputs: Annotated[
        str | None, Option(metavar="DIR|ID", help="Its raw files or ESS-DIVE identifier, if not its case's.")
    ] = None,
    skills: Skills = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="A new folder outside any repository.")] = None,
) -> None:
    """Make a workspace without the answers, and print its folder."""
    import tempfile

    from harmonizer.evaluation.folds.definition import load_folds
    from harmonizer.evaluation.folds.workspace import build_workspace, gather

    fold = load_folds(folds).fold([name for text in holdout for name in text.split(",")], target)
    materials = gather(fold, cases, inputs, skills)
    out = out or Path(tempfile.mkdtemp(prefix="harmonizer-fold-")) / f"holdout-{fold.target.name}"
    manifest = build_workspace(fold, materials, out)
    _say(f"Held out {', '.join(manifest.holdout)}, and kept {counted(manifest.n_exemplars, 'exemplar')}.")
    if not cases:
        _say("With no --cases, it was searched for held-out names and recipes, but not for expected tables.")
    typer.echo(out.resolve())


@app.command()
def work(
    workspace: Workspace, provider: ProviderName = None, model: ModelName = None, no_agent: NoAgent = False
) -> None:
    """Let Harmonizer's pre-pass and agent work in a workspace."""
    from harmonizer.evaluation.experiment.config import load_experiment
    from harmonizer.evaluation.folds.work import finish_job, start_job

    experiment = load_experiment(None, {"model": {"provider": provider or None, "model_id": model or None}})
    contestant = "It was turned off." if no_agent else experiment.contestant_or_reason()
    job = start_job(workspace)
    if isinstance(contestant, str):
        _say(f"No model takes part. {contestant}")
        finish_job(job, workspace)
    else:
        ending = finish_job(job, workspace, contestant.provider, contestant.budget)
        _say(ending.message)
        if ending.stop not in ("finished", "budget"):
            raise typer.Exit(1)
    typer.echo(workspace / "output")


@app.command()
def audit(
    workspace: Annotated[Path, Argument(exists=True, file_okay=False, help="Where the agent worked.")],
    trace: TraceFile = None,
    allowed: Allowed = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Flag each access outside the workspace. Exits with 1 if there is one, or no trace."""
    import json
    from dataclasses import asdict

    from harmonizer.evaluation.audit import audit_trace

    found = audit_trace(trace or workspace / "trace.jsonl", workspace, allowed or ())
    lines = [printable(each.describe()) for each in found.violations]
    lines.append(f"{counted(len(found.violations), 'violation')} in {counted(found.calls, 'tool call')}.")
    typer.echo(json.dumps(asdict(found), indent=2) if as_json else "\n".join(lines))
    raise typer.Exit(bool(found.violations))


@app.command()
def run(
    experiment: Annotated[Path | None, Argument(help="An experiment.yml, which the flags override.")] = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder of results, to add to or resume.")] = RESULTS,
    suites: Annotated[list[Path] | None, Option("--suite", metavar="DIR", help="A folder of tasks.")] = None,
    tasks: Tasks = None,
    provider: ProviderName = None,
    model: ModelName = None,
    temperature: Annotated[float | None, Option(help="From 0 to 2.")] = None,
    label: Annotated[str | None, Option(metavar="TEXT", help="The model's name on the leaderboard.")] = None,
    agent_type: Annotated[str | None, Option(metavar="TYPE", help="tool_calling or code.")] = None,
    language: Annotated[str | None, Option(metavar="NAME", help="Of the scripts: python or r.")] = None,
    runs: Annotated[int | None, Option(metavar="N", help="How often to run the model on each task.")] = None,
    system_prompt: Annotated[Path | None, Option(metavar="FILE", help="Replace the system prompt.")] = None,
    skills: Skills = None,
    overrides: Annotated[bool | None, Option(help="Use each task's own prompt, if it has one.")] = None,
    lite: Annotated[bool | None, Option(help="Use each task's short requirements.")] = None,
    keep_workspaces: Annotated[bool | None, Option(help="Keep each run's workspace.")] = None,
    baselines: Annotated[bool | None, Option(help="Run the baselines too.")] = None,
    folds: Annotated[Path | None, Option(metavar="FILE", help="The clusters of the soil packages.")] = None,
    soil_mode: Annotated[str | None, Option(metavar="MODE", help="both, curator or harmonizer.")] = None,
    bundles: Annotated[Path | None, Option(metavar="DIR", help="The bundles to give the harmonizer.")] = None,
    no_agent: NoAgent = False,
) -> None:
    """Run, audit and score an experiment, and write its leaderboard."""
    from harmonizer.evaluation.experiment.config import load_experiment
    from harmonizer.evaluation.experiment.runner import run_experiment
    from harmonizer.evaluation.leaderboard.report import check_report

    flags: dict[str, dict[str, object]] = {
        "model": {"provider": provider, "model_id": model, "temperature": temperature, "label": label},
        "agent": {"type": agent_type, "language": language, "system_prompt": system_prompt, "skills": skills},
        "experiment": {
            "suites": suites,
            "tasks": tasks,
            "runs": runs,
            "baselines": baselines,
            "use_overrides": overrides,
            "use_lite_requirements": lite,
            "persist_context": keep_workspaces,
            "folds": folds,
            "soil_mode": soil_mode,
            "bundles": bundles,
        },
    }
    check_report(out)
    states = run_experiment(load_experiment(experiment, flags), out, not no_agent, _say)
    report(out)
    if troubled := sum(state in ("violation", "unavailable") for state in states):
        _say(f"{counted(troubled, 'run')} failed the audit or lost the provider. The leaderboard says why.")
        raise typer.Exit(1)


@app.command()
def score(
    results: Results = RESULTS,
    workspace: Annotated[
        Path | None, Option(metavar="DIR", help="First add this workspace as a run.")
    ] = None,
    cases: Cases = None,
    label: Annotated[str | None, Option(metavar="TEXT", help="Who worked in the workspace.")] = None,
    trace: TraceFile = None,
    allowed: Allowed = None,
) -> None:
    """Score every run against the truth as it now is, or audit and score one workspace."""
    from harmonizer.evaluation.experiment.outside import enter_workspace
    from harmonizer.evaluation.experiment.records import read_runs
    from harmonizer.evaluation.leaderboard.report import check_report

    with suppress(Conflict):  # Scoring writes no report, but would make the present one unrecognisable.
        check_report(results)
    if workspace and cases and label:
        runs = [enter_workspace(results, workspace, cases, label, trace, allowed or ())]
    elif workspace or cases or label or trace:
        raise HarmonizerError("To add a workspace, give all of --workspace, --cases and --label.")
    else:
        runs = list(read_runs(results))
    for each in runs:
        typer.echo(printable(f"{each.title}: {each.score().score:.3f} ({each.record.state})"))
        for violation in each.record.violations:
            typer.echo(f"  {printable(violation.describe())}")
    raise typer.Exit(bool(workspace and runs[0].record.violations))


@app.command()
def report(results: Results = RESULTS) -> None:
    """Write the CSV tables and the HTML leaderboard."""
    from harmonizer.evaluation.leaderboard.report import PAGE, summary, write_report

    for line in summary(write_report(results)):
        typer.echo(printable(line))
    typer.echo(results / PAGE)


@app.command()
def rebuild(
    results: Results = RESULTS,
    models: Annotated[list[str] | None, Option("--model", metavar="NAME", help="A label or pattern.")] = None,
    tasks: Tasks = None,
) -> None:
    """Make outputs again from the kept scripts and recipes. Exits with 1 if any differs."""
    from harmonizer.evaluation.experiment.rebuild import rebuild as rebuild_runs

    faults = 0
    for each, fault in rebuild_runs(results, models or (), tasks or ()):
        faults += bool(fault)
        typer.echo(printable(f"{each.title}: {fault or 'the same bytes'}"))
    raise typer.Exit(bool(faults))


def _say(text: str) -> None:
    typer.secho(printable(text), file=sys.stderr, dim=True)
