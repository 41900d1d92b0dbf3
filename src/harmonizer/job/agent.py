"""The agent's stage of a job. The runners, which are slow to import, load only when a model is asked."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from harmonizer.agent.conversation import ToolServer
from harmonizer.agent.providers import Budget, NoModel, Provider, load_provider_settings
from harmonizer.agent.skills import SKILLS_FOLDER, install_skills
from harmonizer.database import url_of
from harmonizer.database.fence import fence_variables
from harmonizer.job.folders import scratch_folder
from harmonizer.job.job import AGENT_SKIPPED, Job, Progress
from harmonizer.orchestrator.activity import TRACE_FILE, Activity, read_activity

if TYPE_CHECKING:
    from harmonizer.orchestrator.loop import Result

FAULTS = ("bad_key", "rate_limited", "provider_error", "tools_failed")
TOOLS_SETTINGS = ("jobs_root", "ontology_dir", "cache_dir")
TOOLS_INHERIT = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "PYTHONPATH", "PGPASSWORD")


@dataclass(frozen=True)
class Availability:
    available: bool
    message: str


def agent_availability() -> Availability:
    """Whether the settings name a model. Nothing is contacted: `harmonizer doctor` does that."""
    try:
        provider = load_provider_settings().chosen()
    except NoModel as error:
        return Availability(False, str(error))
    return Availability(True, f"The agent uses {provider.describe()}, which is sent parts of the data.")


def agent_activity(job: Job) -> Activity:
    """What the agent has done so far, over all runs of the job. Can be read while it runs."""
    return read_activity(job.folder)


def agent_fault(job: Job) -> str | None:
    """What went wrong, if the provider or the tools cut the agent's last run short."""
    agent = job.row().options.agent or {}
    return agent["message"] if agent.get("status") in FAULTS else None


def run_agent(job: Job, enter: Progress) -> None:
    """Run the agent's stage. A provider or tool error ends it and is reported; the job keeps its results."""
    if not (job.folder / SKILLS_FOLDER).exists():
        # Install them atomically, so that a crash cannot leave half of them.
        with scratch_folder(job.folder, job.token()) as scratch:
            (job.folder / SKILLS_FOLDER).parent.mkdir(exist_ok=True)
            install_skills(scratch).rename(job.folder / SKILLS_FOLDER)
    if not job.row().options.use_agent:
        return _skip(job, "")
    try:
        settings = load_provider_settings()
        provider = settings.chosen()
    except NoModel as error:
        return _skip(job, str(error))
    return run_model(job, enter, provider, settings.budget)


def run_model(
    job: Job, enter: Progress, provider: Provider, budget: Budget, system_prompt: str | None = None
) -> None:
    """Run the loop with this model, whatever the settings say, and store what came of it."""
    from harmonizer.orchestrator.loop import Result
    from harmonizer.orchestrator.summary import summarize

    job.set_options(agent={"status": "running", "message": "The agent has not finished."})
    result = Result("cancelled", "The run was interrupted.")
    try:
        if job.settings.use_container_isolation:
            from harmonizer.job.container.host import run_in_container

            result = run_in_container(job, enter, provider, budget, system_prompt)
        else:
            result = run_loop(job, enter, provider, budget, system_prompt)
    finally:
        job.set_options(agent=summarize(result, job.curation.state(), provider, job.folder))
        if result.status == "cancelled":
            # The runner writes no files for a cancelled job, and what was accepted has been paid for.
            job.write_files()


def run_loop(
    job: Job, enter: Progress, provider: Provider, budget: Budget, system_prompt: str | None
) -> Result:
    from harmonizer.orchestrator.loop import Loop
    from harmonizer.orchestrator.prompts import SYSTEM_PROMPT

    def advance(iteration: int) -> None:
        job.update(current_iteration=iteration)
        job.review()

    row = job.row()
    loop = Loop(
        job.curation,
        job.folder,
        provider,
        tool_server(job, actor=provider.model or provider.name),
        budget,
        system_prompt or SYSTEM_PROMPT,
        is_cancelled=job.should_stop,
        on_start=enter,
        on_advance=advance,
    )
    return loop.run(row.current_iteration, row.max_iterations)


def tool_server(job: Job, actor: str) -> ToolServer:
    """The command that serves `harmonizer_tools` for the job. It gets the job's paths, and no key."""
    env = {name: os.environ[name] for name in TOOLS_INHERIT if name in os.environ}
    env |= {
        f"HARMONIZER_{name.upper()}": str(getattr(job.settings, name).resolve()) for name in TOOLS_SETTINGS
    }
    env |= {
        "HARMONIZER_DATABASE_URL": url_of(job.database),
        "HARMONIZER_OFFLINE": "1",
        "HARMONIZER_JOB_ID": job.id,
        "HARMONIZER_ACTOR": actor,
    }
    command = [sys.executable, "-P", "-m", "harmonizer_tools"]
    return ToolServer("harmonizer", command, env | fence_variables(), job.folder / "provenance" / "tools.log")


def _skip(job: Job, why: str) -> None:
    """Record that the agent was skipped, keeping an earlier run's results and cost in the report."""
    earlier = (job.row().options.agent or {}) if (job.folder / TRACE_FILE).exists() else {}
    message = "The agent was skipped in the last run." if earlier else AGENT_SKIPPED["message"]
    job.set_options(agent=earlier | AGENT_SKIPPED | {"message": f"{message} {why}".strip()})
