"""What the host and the container say to each other: a line of JSON in, and lines of JSON out."""

from typing import Self

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from harmonizer.agent.providers import Budget, Provider
from harmonizer.job.transfer import Row
from harmonizer.ledger.entries import Entry
from harmonizer.orchestrator.loop import Result
from harmonizer.recipe.decisions import Decision


class Order(BaseModel):
    """On standard input, where the key is seen by no `docker inspect` and written to no disk."""

    job: Row
    folder: str
    ledger: list[Entry]
    provider: Provider
    budget: Budget
    system_prompt: str | None


class Spent(BaseModel):
    model_config = ConfigDict(strict=True)

    input_tokens: NonNegativeInt
    output_tokens: NonNegativeInt
    cost_usd: NonNegativeFloat | None


class TraceEvent(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str

    @model_validator(mode="after")
    def _can_be_added_up(self) -> Self:
        if self.type == "usage":
            Spent.model_validate(self.model_extra)
        return self


class Report(BaseModel):
    """Each has one of these."""

    decision: Decision | None = None
    trace: TraceEvent | None = None
    stage: str | None = None
    iteration: PositiveInt | None = None
    result: Result | None = None
