"""Find an experiment's tasks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from harmonizer.errors import HarmonizerError, NotFound, did_you_mean
from harmonizer.evaluation.cases import BUNDLE, CASE_FILE, READINGS, is_package, load_case
from harmonizer.evaluation.experiment.config import Experiment, RunsSection, SoilMode
from harmonizer.evaluation.folds.definition import Dataset, Folds, load_folds
from harmonizer.evaluation.tasks.base import Kind, Task
from harmonizer.evaluation.tasks.bundles import BUNDLE_FILE
from harmonizer.evaluation.tasks.harmonizing import CaseTask
from harmonizer.evaluation.tasks.preparation import TASK_FILE, PreparationTask

SOIL_KINDS: dict[SoilMode, Kind] = {
    "both": "soil",
    "curator": "soil-curator",
    "harmonizer": "soil-harmonizer",
}


def find_tasks(experiment: Experiment) -> list[Task]:
    runs = experiment.experiment
    folders = task_folders(runs.suites)
    # Include the tasks that were not chosen, because a cluster is held out whole.
    packages = {each.name: each for each in folders if (each / CASE_FILE).is_file() and is_package(each)}
    folds = load_folds(runs.folds) if runs.folds else _folds_of(packages.values())
    tasks: list[Task] = []
    for folder in _chosen(folders, runs):
        if (folder / TASK_FILE).is_file():
            tasks.append(PreparationTask(folder, runs.use_overrides, runs.use_lite_requirements))
        elif not is_package(folder):
            tasks.append(CaseTask(folder, "sheet", skills=experiment.agent.skills))
        elif runs.soil_mode != "harmonizer" or (folder / READINGS).is_file():
            fold = folds.fold([folder.name])
            cases = tuple(packages.get(each.name, folder.with_name(each.name)) for each in fold.held_out)
            bundle = _bundle(folder, runs.bundles) if runs.soil_mode == "harmonizer" else None
            tasks.append(
                CaseTask(folder, SOIL_KINDS[runs.soil_mode], fold, cases, bundle, experiment.agent.skills)
            )
    if not tasks:
        raise NotFound(f"None of these packages has an {READINGS} to score the harmonizer against.")
    return tasks


def task_folders(suites: Sequence[Path]) -> list[Path]:
    if not suites:
        raise HarmonizerError("Give an experiment.yml, or a folder of tasks with --suite.")
    folders: set[Path] = set()
    for suite in suites:
        found = {path.parent.resolve() for name in (TASK_FILE, CASE_FILE) for path in suite.rglob(name)}
        if not found:
            raise NotFound(f"There is no {TASK_FILE} or {CASE_FILE} under {suite}.")
        folders |= found
    if twice := [name for name, count in Counter(each.name for each in folders).items() if count > 1]:
        raise HarmonizerError(f"Two tasks are called {twice[0]}. Rename one, or run them apart.")
    return sorted(folders, key=lambda each: re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(each)))


def is_named(name: str, pattern: str) -> bool:
    """
    >>> is_named("task3", "3"), is_named("dataset-01", "dataset-*"), is_named("task13", "3")
    (True, True, False)
    """
    return name in (pattern, f"task{pattern}") or fnmatchcase(name, pattern)


def _chosen(folders: list[Path], runs: RunsSection) -> list[Path]:
    listed = runs.tasks if isinstance(runs.tasks, list) else [runs.tasks or "all"]
    patterns = ["*" if each == "all" else each.strip() for text in listed for each in str(text).split(",")]
    for pattern in patterns:
        if not any(is_named(each.name, pattern) for each in folders):
            raise NotFound(f"There is no task {pattern!r}.{did_you_mean(pattern, (f.name for f in folders))}")
    return [each for each in folders if any(is_named(each.name, pattern) for pattern in patterns or ["*"])]


def _folds_of(packages: Iterable[Path]) -> Folds:
    return Folds(datasets=[Dataset(name=each.name, cluster=load_case(each).cluster) for each in packages])


def _bundle(folder: Path, bundles: Path | None) -> Path:
    paths = [folder / BUNDLE]
    if bundles:
        paths = [bundles / f"{folder.name}.json", *sorted(bundles.glob(f"**/{folder.name}/**/{BUNDLE_FILE}"))]
    if found := next(filter(Path.is_file, paths), None):
        return found
    raise NotFound(f"The harmonizer needs a bundle for {folder.name}. Add {paths[0]}, or give --bundles.")
