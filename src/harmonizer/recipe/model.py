"""The base of everything that is stored in a ledger or a recipe."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # An unknown key is a typo or comes from a later release; ignoring it could change the data.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Candidate(Frozen):
    """A possible answer to a question: a slot for a column, or a value for a cell."""

    value: str
    confidence: float | None = None
    reason: str = ""
