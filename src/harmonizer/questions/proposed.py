"""What a document states or the agent proposes. A curator confirms, corrects or rejects each."""

from collections.abc import Sequence
from typing import Literal

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import DOCUMENT, Decision, Refusal

Proposer = Literal["document", "agent"]


def proposer_of(decision: Decision) -> Proposer | None:
    if isinstance(decision.action, Refusal) or not decision.action.assumption:
        return None
    if decision.author == "prepass" and decision.action.op == "set":
        return "document" if any(each.source == DOCUMENT for each in decision.evidence) else None
    return "agent" if decision.author == "agent" else None


def proposals(state: State) -> dict[str, tuple[int, Decision]]:
    """The proposals in force, each with its entry's number, by the id of its question."""
    return {
        subjects.assumption(each.action.claims()): (number, each)
        for number, each in state.standing.items()
        if proposer_of(each)
    }


def entries_behind(questions: Sequence[Placeholder], state: State) -> list[int]:
    """The entries to undo, to reject these proposals."""
    known = proposals(state)
    if other := next((each for each in questions if each.id not in known), None):
        raise Rejected(f"{other.id!r} is no proposal of a document or of the agent. Answer it instead.")
    return [known[each.id][0] for each in questions]
