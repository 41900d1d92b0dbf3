"""Add an outside agent's work in a built workspace to the results."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from harmonizer.agent.trace import read_events
from harmonizer.errors import NotFound
from harmonizer.evaluation.audit import audit_trace
from harmonizer.evaluation.cases import CASE_FILE, is_package
from harmonizer.evaluation.documents import OUTPUT, TRACE, files_under
from harmonizer.evaluation.experiment.records import RECORD, Entrant, Run
from harmonizer.evaluation.experiment.runner import count_usage
from harmonizer.evaluation.folds.work import NO_MODEL
from harmonizer.evaluation.folds.workspace import read_manifest
from harmonizer.evaluation.tasks.harmonizing import CaseTask


def enter_workspace(
    results: Path, workspace: Path, cases: Path, label: str, trace: Path | None, allowed: Sequence[Path] = ()
) -> Run:
    """Record a workspace as the next repeat under `label`. The cost is known only from our own traces."""
    manifest, trace = read_manifest(workspace), trace or workspace / TRACE
    folder = cases / manifest.dataset
    if not (folder / CASE_FILE).is_file():
        raise NotFound(f"There is no {folder / CASE_FILE}. Give --cases the folder that holds the case.")
    task = CaseTask(folder, "soil" if is_package(folder) else "sheet")
    task.cluster = manifest.cluster
    events = read_events(trace) if trace.is_file() else ()
    is_baseline = [isinstance(each, dict) and each.get("title") for each in events] == [NO_MODEL]
    entrant = Entrant(label=label, is_baseline=is_baseline, settings={"run": "in a built workspace"})
    run = Run.new(results, entrant, task, 1)
    while (run.folder / RECORD).exists():
        run.record.repeat += 1
    shutil.rmtree(run.folder, ignore_errors=True)
    (run.folder / OUTPUT).mkdir(parents=True)
    audit = audit_trace(trace, workspace, allowed)
    run.record.violations, run.record.steps = audit.violations, audit.calls
    output = workspace.resolve() / OUTPUT
    for file in files_under(output):
        if file.resolve().parent == output:
            shutil.copyfile(file, run.folder / OUTPUT / file.name)
    if (recipe := run.folder / OUTPUT / "recipe.json").exists():
        shutil.copyfile(recipe, run.folder / recipe.name)
    if trace.is_file():
        shutil.copyfile(trace, run.folder / TRACE)
        with suppress(KeyError, TypeError, ValueError):
            run.record.seconds = count_usage(run).seconds or None
    run.save(task)
    return run
