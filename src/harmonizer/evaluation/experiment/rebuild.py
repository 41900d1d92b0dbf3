"""Reproduce the outputs of runs from their stored scripts and recipes."""

import shutil
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from harmonizer.errors import HarmonizerError, NotFound
from harmonizer.evaluation.documents import OUTPUT
from harmonizer.evaluation.experiment.records import Run, checksums, read_runs
from harmonizer.evaluation.experiment.runner import scratch_workspace
from harmonizer.evaluation.experiment.suites import is_named

REBUILT = "rebuilt"


def rebuild(
    results: Path, models: Sequence[str] = (), tasks: Sequence[str] = ()
) -> Iterator[tuple[Run, str]]:
    """Rebuild each completed run. Yield it with the reason that its output differs, or with ""."""
    runs = [
        run
        for run in read_runs(results)
        if run.record.state == "completed"
        and any(fnmatchcase(run.record.entrant.label.casefold(), each.casefold()) for each in models or ["*"])
        and any(is_named(run.record.task, each) for each in tasks or ["*"])
    ]
    if not runs:
        raise NotFound(f"No completed run in {results} is of that model and task.")
    for run in runs:
        try:
            yield run, _rebuild(run)
        except HarmonizerError as error:
            yield run, str(error)


def _rebuild(run: Run) -> str:
    """Rebuild one run. Output that differs goes to `rebuilt/`, so the scored output is kept."""
    task, rebuilt, output = run.task(), run.folder / REBUILT, run.folder / OUTPUT
    shutil.rmtree(rebuilt, ignore_errors=True)
    with scratch_workspace() as workspace:
        task.replay(run.folder.resolve(), workspace, rebuilt)
    now, before = checksums(task, rebuilt), run.record.checksums
    if different := sorted(name for name in now | before if now.get(name) != before.get(name)):
        return f"{', '.join(different)} came out differently. See {rebuilt}."
    output.mkdir(exist_ok=True)
    for file in rebuilt.glob("*"):
        if not (output / file.name).exists():
            file.rename(output / file.name)
    shutil.rmtree(rebuilt, ignore_errors=True)
    return ""
