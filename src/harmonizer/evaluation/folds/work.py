"""Run Harmonizer in a workspace, with the product's own job runner."""

import shutil
from pathlib import Path
from typing import Any, cast

from harmonizer.agent.conversation import FINISHED, Ending, Stop
from harmonizer.agent.providers import Budget, Provider
from harmonizer.agent.skills import SKILLS_FOLDER
from harmonizer.agent.trace import Trace
from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.evaluation.documents import OUTPUT, TRACE
from harmonizer.evaluation.folds.workspace import INPUTS, Manifest, read_manifest
from harmonizer.job.agent import run_model
from harmonizer.job.job import Job
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.orchestrator.activity import TRACE_FILE
from harmonizer.recipe.file import Recipe
from harmonizer.recipe.steps import Read
from harmonizer.settings import load_settings

STATE = "state"
NO_MODEL = "No model took part."


class JobFailed(HarmonizerError):
    """The product refused the inputs, or crashed on them."""


def start_job(workspace: Path, recipe: Recipe | None = None) -> Job:
    """Run the pre-pass, or a recipe. The job's database is new, so it knows no learned mappings."""
    manifest, state = read_manifest(workspace), workspace.resolve() / STATE
    if used := [
        path for path in (state, workspace / TRACE, *(workspace / OUTPUT).glob("*")) if path.exists()
    ]:
        raise Conflict(f"{workspace} has been worked in: it holds {used[0].name}. Build another.")
    state.mkdir()
    store = JobStore(load_settings(jobs_root=state, database_url=f"sqlite:///{state / 'harmonizer.db'}"))
    try:
        job = store.create(_request(manifest, workspace, recipe))
    except HarmonizerError as error:
        raise JobFailed(str(error)) from error
    # The job would otherwise install the shipped skills, with every exemplar.
    shutil.copytree(workspace / SKILLS_FOLDER, job.folder / SKILLS_FOLDER)
    run_job(job)
    if fault := job.row().error:
        raise JobFailed(fault)
    return job


def finish_job(
    job: Job,
    workspace: Path,
    provider: Provider | None = None,
    budget: Budget | None = None,
    system_prompt: str | None = None,
) -> Ending:
    """Ask the model, if there is one, and put the job's files and trace where any agent's would be."""
    ending, agent = FINISHED, dict[str, Any]()
    if provider:
        run_model(job, lambda _stage: None, provider, budget or Budget(), system_prompt)
        agent = job.row().options.agent or {}
        stop = "finished" if agent["status"] in ("iteration_cap", "stalled") else agent["status"]
        ending = Ending(cast(Stop, stop), agent["message"])
    for file in job.write_files():
        shutil.copyfile(file, workspace / OUTPUT / file.name)
    if (job.folder / TRACE_FILE).exists():
        shutil.copyfile(job.folder / TRACE_FILE, workspace / TRACE)
    elif not provider or not agent["unanswered"]:
        Trace(workspace / TRACE).write(
            "start", title="The model had nothing to do." if provider else NO_MODEL
        )
    job.database.kw["bind"].dispose()
    return ending


def _request(manifest: Manifest, workspace: Path, recipe: Recipe | None) -> JobRequest:
    briefing = manifest.briefing
    if recipe:  # It holds what the flags decided.
        briefing = briefing.model_copy(update={"options": [], "sheet": None})
    return JobRequest(
        inputs=[workspace / INPUTS],
        target=manifest.target,
        context=briefing.context or "",
        interface=next(iter(briefing.flagged("--interface")), None),
        reads=[Read(sheet=briefing.sheet)] if briefing.sheet else [],
        mappings=[text.rpartition("=")[::2] for text in briefing.flagged("--map")],
        constants=[text.partition("=")[::2] for text in briefing.flagged("--set")],
        answers=briefing.flagged("--answer"),
        recipe=recipe,
        timezone=briefing.timezone,
        use_agent=False,
        job_id="job",
    )
