"""The base of everything that is stored in a ledger or a recipe."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, ValidationError


class Frozen(BaseModel):
    # An unknown key is a typo or comes from a later release; ignoring it could change the data.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Candidate(Frozen):
    """A possible answer to a question: a slot for a column, or a value for a cell."""

    value: str
    confidence: float | None = None
    reason: str = ""


def merged(first: Sequence[Candidate], others: Sequence[Candidate]) -> tuple[Candidate, ...]:
    offered = {candidate.value for candidate in first}
    return (*first, *(candidate for candidate in others if candidate.value not in offered))


def first_error(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return f"{place}: {first['msg']}" if place else first["msg"]
