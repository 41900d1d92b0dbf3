"""Send the container its request, and put the decisions that come back to the gate."""

import logging
import time

from pydantic import ValidationError

from harmonizer.agent.providers import Budget, Provider
from harmonizer.agent.trace import Trace
from harmonizer.job.container.engine import ContainerFault, ContainerSettings, Streams, container_for
from harmonizer.job.container.messages import AgentRequest, Report
from harmonizer.job.job import Job, Progress
from harmonizer.job.transfer import Row
from harmonizer.ledger.curation import Curation
from harmonizer.orchestrator.activity import TRACE_FILE
from harmonizer.orchestrator.loop import Result
from harmonizer.recipe.decisions import Decision
from harmonizer.settings import load

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5


def run_in_container(
    job: Job, enter: Progress, provider: Provider, budget: Budget, system_prompt: str | None
) -> Result:
    """Run the agent in a container. If none can start, it does not fall back to the host."""
    settings = load(ContainerSettings)
    request = AgentRequest(
        job=Row.model_validate(job.row()),
        folder=str(job.folder),
        ledger=list(job.curation.state().entries),
        provider=provider,
        budget=budget,
        system_prompt=system_prompt,
    )
    enter("Starting the agent's container")
    try:
        with container_for(job.folder, settings) as streams:
            streams.send(request.model_dump_json())
            return _follow(streams, job, enter, provider, settings.agent_seconds)
    except ContainerFault as fault:
        return Result("tools_failed", str(fault))


def _follow(streams: Streams, job: Job, enter: Progress, provider: Provider, seconds: float) -> Result:
    trace, deadline = Trace(job.folder / TRACE_FILE, [provider.key]), time.monotonic() + seconds
    while (lines := streams.lines(POLL_SECONDS)) is not None:
        for report in map(_parsed, lines):
            if report.decision:
                _submit_to_gate(report.decision, job.curation, provider.model or provider.name)
            if report.trace:
                trace.write(report.trace.type, **report.trace.model_dump(exclude={"type"}))
            if report.iteration:
                job.update(current_iteration=min(report.iteration, job.row().max_iterations))
                job.review()
            if report.stage:
                enter(report.stage)
            if report.result:
                return Result(report.result.status, trace.redact(report.result.reason))
        if job.should_stop():
            return Result("cancelled", "The job was cancelled.")
        if time.monotonic() > deadline:
            return Result("budget", f"Its {seconds:g} s ran out. To go on, raise HARMONIZER_AGENT_SECONDS.")
    last_words = trace.redact(streams.last_errors.decode(errors="replace")).strip().rpartition("\n")[2]
    raise ContainerFault(
        f"The agent's container ended early: {last_words}"
        if last_words
        else "The agent's container was killed. If it ran out of memory, raise HARMONIZER_AGENT_MEMORY_MB."
    )


def _parsed(line: bytes) -> Report:
    try:
        return Report.model_validate_json(line)
    except ValidationError as error:
        raise ContainerFault(
            "The agent's container printed something that is no report. Build its image from this release."
        ) from error


def _submit_to_gate(decision: Decision, curation: Curation, actor: str) -> None:
    """Submit the agent's decisions to the gate. Others are ignored: the host runs its own pre-pass."""
    if decision.author == "agent":
        curation.decide([decision], actor)
