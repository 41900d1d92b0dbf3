"""The agent's stage of a job."""

from harmonizer.job.job import AGENT_SKIPPED, Job, Progress


def run_agent(job: Job, enter: Progress) -> None:
    job.set_options(agent=AGENT_SKIPPED)
