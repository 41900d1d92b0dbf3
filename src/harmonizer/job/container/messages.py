"""What the host and the container say to each other: a line of JSON in, and lines of JSON out."""

from typing import Self

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from harmonizer.agent.providers import Budget, Provider
from harmonizer.job.transfer import Row
from harmonizer.ledger.entries import Entry
from harmonizer.orchestrator.loop import Result
from harmonizer.recipe.decisions import Decision


class AgentRequest(BaseModel):
    """The container's task. Sent on standard input, to keep the key from `docker inspect` and the disk."""

    job: Row
    folder: str
    ledger: list[Entry]
    provider: Provider
    budget: Budget
    system_prompt: str | None


class UsageEvent(BaseModel):
    model_config = ConfigDict(strict=True)

    input_tokens: NonNegativeInt
    output_tokens: NonNegativeInt
    cost_usd: NonNegativeFloat | None


class TraceEvent(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str

    @model_validator(mode="after")
    def _check_usage(self) -> Self:
        if self.type == "usage":
            UsageEvent.model_validate(self.model_extra)
        return self


class Report(BaseModel):
    """One line of the container's output, with one of these fields set."""

    decision: Decision | None = None
    trace: TraceEvent | None = None
    stage: str | None = None
    iteration: PositiveInt | None = None
    result: Result | None = None
