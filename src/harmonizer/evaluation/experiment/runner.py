"""Run an experiment. Each run has its own scratch folder, away from the tasks and the results."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from harmonizer.agent.conversation import Ending
from harmonizer.agent.trace import Trace, Usage
from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.evaluation.audit import audit_trace
from harmonizer.evaluation.documents import TRACE, files_under, fingerprint, read_document
from harmonizer.evaluation.experiment.config import Experiment
from harmonizer.evaluation.experiment.records import BASELINE_LABELS, RECORD, Entrant, Record, Run, State
from harmonizer.evaluation.experiment.suites import find_tasks
from harmonizer.evaluation.folds.work import JobFailed
from harmonizer.evaluation.tasks.base import Contestant, Task
from harmonizer.evaluation.tasks.preparation import REFERENCES, PreparationTask
from harmonizer.evaluation.tasks.scripts import check_sandbox
from harmonizer.files import shipped_folder

Say = Callable[[str], None]
Plan = list[tuple[Task, Contestant, int]]

STOPS_EVERYTHING = ("bad_key", "rate_limited", "cancelled")


def run_experiment(
    experiment: Experiment, results: Path, use_model: bool = True, say: Say = print
) -> list[State]:
    """Make the runs that `results` does not hold yet."""
    tasks = find_tasks(experiment)
    model = experiment.contestant_or_reason() if use_model else "It was turned off."
    if isinstance(model, str):
        say(f"No model takes part. {model}")
    plan = _baselines(experiment, tasks, say) if experiment.experiment.baselines else []
    if isinstance(model, Contestant):
        for task in tasks:
            if isinstance(task, PreparationTask):
                check_sandbox(model.language, task.folder)
        plan += [(task, model, repeat + 1) for repeat in range(experiment.experiment.runs) for task in tasks]
    if not plan:
        raise HarmonizerError("There is neither a model nor a baseline to run.")
    prints = {task: task.fingerprint() for task in tasks}
    states = []
    with _locked(results):
        for number, (task, contestant, repeat) in enumerate(plan, 1):
            run = Run.new(results, _entrant(experiment, contestant, task), task, repeat)
            run.record.fingerprint = prints[task] + _baseline_version(contestant, task)
            if is_done := _is_done(run):
                run = Run(results, read_document(run.folder / RECORD, Record))
            else:
                _attempt(run, task, contestant, experiment.experiment.persist_context)
            score = run.kept_score().score
            state = run.record.state + (", kept from before" if is_done else "")
            say(f"[{number}/{len(plan)}] {run.title}: {score:.3f} ({state})")
            states.append(run.record.state)
    return states


@contextmanager
def scratch_workspace() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="harmonizer-run-", ignore_cleanup_errors=True) as scratch:
        yield Path(scratch).resolve() / "workspace"


def count_usage(run: Run) -> Usage:
    usage, record = Trace(run.folder / TRACE).usage, run.record
    record.input_tokens, record.output_tokens = usage.input_tokens, usage.output_tokens
    record.steps, record.cost_usd = usage.tool_calls, usage.cost_usd if usage.tokens else 0.0
    return usage


def _attempt(run: Run, task: Task, contestant: Contestant, keep_workspace: bool) -> None:
    shutil.rmtree(run.folder, ignore_errors=True)
    run.folder.mkdir(parents=True)
    record, start = run.record, time.monotonic()
    with scratch_workspace() as workspace:
        try:
            ending = task.attempt(contestant, workspace, run.folder.resolve())
            record.state = "completed" if ending.stop in ("finished", "budget") else "unavailable"
        except JobFailed as error:
            ending, record.state = Ending("finished", str(error)), "failed"
        record.seconds, record.message = round(time.monotonic() - start, 3), ending.message
        if contestant.provider and record.state != "failed":
            record.violations = audit_trace(run.folder / TRACE, workspace).violations
        if keep_workspace:
            shutil.copytree(workspace, run.folder / "workspace", symlinks=True, ignore=_special_files)
    if ending.stop in STOPS_EVERYTHING and not record.violations:
        raise HarmonizerError(f"{ending.message} Then run the same command, which resumes the experiment.")
    count_usage(run)
    run.save(task)


def _baselines(experiment: Experiment, tasks: Sequence[Task], say: Say) -> Plan:
    """Plan one run of each baseline on each task. Baselines are deterministic, so they need no repeats."""
    plan: Plan = []
    for task in tasks:
        for baseline in task.baselines:
            contestant = Contestant(baseline, language=experiment.agent.language)
            if isinstance(task, PreparationTask) and baseline == "reference":
                if not (script := task.reference(contestant.language)):
                    continue
                contestant = replace(contestant, language="r" if script.name == REFERENCES["r"] else "python")
                try:
                    check_sandbox(contestant.language, task.folder)
                except HarmonizerError as error:
                    say(f"The reference script of {task.name} is left out. {error}")
                    continue
            plan.append((task, contestant, 1))
    return plan


def _entrant(experiment: Experiment, contestant: Contestant, task: Task) -> Entrant:
    if contestant.baseline:
        settings: dict[str, object] = (
            {"language": contestant.language} if contestant.baseline == "reference" else {}
        )
        return Entrant(label=BASELINE_LABELS[contestant.baseline], is_baseline=True, settings=settings)
    assert contestant.provider is not None
    provider, runs = contestant.provider, experiment.experiment
    model = provider.model or "default Claude model"
    settings = {
        "provider": provider.name,
        "model": model if experiment.model.label else None,
        "temperature": provider.temperature,
        "system prompt": contestant.system_prompt and fingerprint([], contestant.system_prompt)[:6],
    }
    if isinstance(task, PreparationTask):
        settings |= {
            "agent": contestant.agent_type,
            "language": contestant.language,
            "max steps": contestant.max_steps,
            "requirements": "lite" if runs.use_lite_requirements else None,
            "prompts": "overridden" if runs.use_overrides else None,
        }
    else:
        settings["skills"] = fingerprint([experiment.agent.skills or shipped_folder("skills")])[:6]
    stated = {name: value for name, value in settings.items() if value is not None}
    return Entrant(label=experiment.model.label or model, settings=stated)


def _baseline_version(contestant: Contestant, task: Task) -> str:
    """Fingerprint a baseline's code, so that it is run again when that changes."""
    if isinstance(task, PreparationTask) and contestant.baseline == "reference":
        return fingerprint(filter(None, [task.reference(contestant.language)]))
    return _product_version() if contestant.baseline == "prepass" else ""


@cache
def _product_version() -> str:
    return fingerprint(
        each for each in files_under(Path(__file__).parents[2]) if each.suffix not in (".pyc", ".tmp")
    )


def _is_done(run: Run) -> bool:
    if not (run.folder / RECORD).exists():
        return False
    earlier = read_document(run.folder / RECORD, Record)
    return earlier.fingerprint == run.record.fingerprint and earlier.state != "unavailable"


@contextmanager
def _locked(results: Path) -> Iterator[None]:
    results.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(results / ".lock").acquire(timeout=0)
    except Timeout as error:
        raise Conflict(f"An experiment is running in {results}. Wait, or choose another --out.") from error
    with lock:
        yield


def _special_files(folder: str, names: list[str]) -> list[str]:
    paths = [Path(folder, name) for name in names]
    return [each.name for each in paths if not (each.is_symlink() or each.is_file() or each.is_dir())]
