"""What a document states or the agent proposes. A curator confirms, corrects or rejects each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import DOCUMENT, Decision, Refusal
from harmonizer.recipe.steps import Set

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


@dataclass(frozen=True)
class Taken:
    """A value that a curator took from a document."""

    entry: int
    step: Set
    file: str
    quotation: str


def taken_from_documents(state: State) -> list[Taken]:
    """The curators' values in force that a document proposed or offered, even one since removed."""
    decisions = [each.decision for each in state.entries if each.decision]
    files = {*state.inputs.papers, *(each.action.file for each in decisions if each.action.op == "document")}
    stated = {
        (slot, value): (file, quotation)
        for each in (decisions if files else ())
        if each.author == "prepass"
        for slot, value, quotation in _statements(each)
        for file in files
        if quotation.startswith((f"{file}: ", f"{file}, page "))
    }
    return [
        Taken(number, step, *stated[step.slot, step.value])
        for number, each in state.standing.items()
        if each.author == "curator"
        and isinstance(step := each.action, Set)
        and (step.slot, step.value) in stated
    ]


def _statements(decision: Decision) -> Iterator[tuple[str, str, str]]:
    """The slot, value and grounds of all that a decision applies or offers."""
    step = decision.action
    if isinstance(step, Set):
        yield step.slot, step.value, step.assumption
    slot = (
        step.subject.rpartition(subjects.missing(""))[2]
        if isinstance(step, Refusal)
        else getattr(step, "slot", "")
    )
    yield from ((slot, each.value, each.reason) for each in decision.candidates)
