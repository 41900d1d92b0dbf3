"""Decisions: what the pre-pass, the agent and the curator all make."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from harmonizer.recipe.model import Candidate, Frozen
from harmonizer.recipe.steps import AnyStep, Structural

Author = Literal["prepass", "agent", "recipe", "curator"]

RANK: dict[Author, int] = {"prepass": 0, "agent": 1, "recipe": 2, "curator": 3}
"""A recipe outranks the agent because it carries an earlier curator's answers."""


DOCUMENT = "document"
"""The source of evidence that is a sentence of a manuscript, protocol or README."""
MAP = "map"
"""The source of evidence that follows from coordinates."""


class Evidence(Frozen):
    source: str
    """Such as `sheet`, `context`, `schema`, `ontology`, `vocabulary` or `curator`."""
    quote_or_paraphrase: str


class Refusal(Frozen):
    """Leave a subject open. From the pre-pass this asks a question; from anyone else it declines one."""

    op: Literal["refuse"] = "refuse"
    subject: str
    reason: str

    def claims(self) -> set[str]:
        return {self.subject}

    def holds(self) -> set[str]:
        return self.claims()

    def describe(self) -> str:
        return f"Leave {self.subject} open: {self.reason}"


Action = AnyStep | Refusal


class Decision(Frozen):
    action: Annotated[Action, Field(discriminator="op")]
    author: Author
    evidence: tuple[Evidence, ...] = ()
    confidence: float | None = Field(None, ge=0, le=1)
    candidates: tuple[Candidate, ...] = ()
    """The answers that were weighed, best first."""


_STRUCTURAL = frozenset(get_args(Structural))


def is_structural(action: Action) -> bool:
    """Whether the action is a structural step. Faster than `isinstance`, which is slow on pydantic models."""
    return type(action) in _STRUCTURAL
