"""The agent's stage of a job."""

from dataclasses import dataclass

from harmonizer.agent.providers import NoModel, load_provider_settings
from harmonizer.job.job import AGENT_SKIPPED, Job, Progress
from harmonizer.orchestrator.activity import Activity, read_activity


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


def run_agent(job: Job, enter: Progress) -> None:
    job.set_options(agent=AGENT_SKIPPED)
