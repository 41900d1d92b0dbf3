"""The questions that follow from a job's state. Each module defines some types, and finds the open ones."""

from collections.abc import Callable, Iterable

from harmonizer.errors import NotFound, did_you_mean
from harmonizer.ledger.state import State
from harmonizer.questions import (
    archive,
    assumptions,
    carried,
    choices,
    columns,
    doubts,
    gaps,
    lapsed,
    marked_rows,
    values,
)
from harmonizer.questions.base import Placeholder, sample_values
from harmonizer.questions.choices import choice_placeholders
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.output import Output

__all__ = [
    "Placeholder",
    "answerable",
    "choice_placeholders",
    "find_question",
    "open_placeholders",
    "sample_values",
]

ABOUT_THE_JOB: tuple[Callable[[State], Iterable[Placeholder]], ...] = (
    lapsed.find,
    marked_rows.find,
    choices.find,
    assumptions.find,
    carried.find,
    columns.find,
    archive.find,
)
ABOUT_AN_OUTPUT: tuple[Callable[[State, Output], Iterable[Placeholder]], ...] = (
    values.find,
    doubts.find,
    gaps.find,
)
ORDER = (
    "lapsed",
    "assumption",
    "duplicates",
    "rule",
    "setting",
    "doubt",
    "required",
    "column",
    "value",
    "values",
    "table",
    "unmatched",
)


def open_placeholders(state: State) -> list[Placeholder]:
    """The open questions: the interface first, then what blocks submission, then by the `ORDER` of kinds."""
    found = [*(each for find in ABOUT_THE_JOB for each in find(state)), *_about_outputs(state)]
    found.sort(
        key=lambda each: (
            not isinstance(each, assumptions.AssumedInterface),
            not each.blocking,
            ORDER.index(each.kind),
        )
    )
    return [_with_outcome(each, state) for each in found]


def answerable(state: State, still_open: Iterable[Placeholder] | None = None) -> dict[str, Placeholder]:
    """The open questions, those that they stand for, and the choices that can be changed, by id."""
    still_open = open_placeholders(state) if still_open is None else still_open
    folded = _about_outputs(state, (values.find_folded,))
    return {each.id: each for each in (*choice_placeholders(state), *folded, *still_open)}


def find_question(questions: dict[str, Placeholder], question_id: str) -> Placeholder:
    if question_id not in questions:
        raise NotFound(f"No placeholder {question_id!r} is open.{did_you_mean(question_id, questions)}")
    return questions[question_id]


def _about_outputs(
    state: State, finders: Iterable[Callable[[State, Output], Iterable[Placeholder]]] = ABOUT_AN_OUTPUT
) -> Iterable[Placeholder]:
    """The questions about each output. One that several outputs share is merged into one."""
    found: dict[str, Placeholder] = {}
    for key, output in state.outputs.items():
        for each in (question for find in finders for question in find(state, output)):
            if earlier := found.get(each.id):
                both = {
                    "rows": earlier.rows + each.rows,
                    "blocking": earlier.blocking or each.blocking,
                    "output": None,
                }
                each = earlier.model_copy(update=both)
            elif state.keys_with(each.slot or "") != [key]:
                each = each.model_copy(update={"output": key})
            found[each.id] = each
    return found.values()


def _with_outcome(placeholder: Placeholder, state: State) -> Placeholder:
    """Add a question's outcome. A refusal shows until an answer, and a rejection until the next attempt."""
    standing, attempts = state.standing.on(placeholder.id), state.attempts(placeholder.subject)
    if standing and standing.author != "prepass" and isinstance(standing.action, Refusal):
        outcome, reason, evidence = "left_placeholder", standing.action.reason, standing.evidence
    elif attempts and (last := attempts[-1]).rejection and last.decision and not last.scope:
        outcome, reason, evidence = "validator_rejected", last.rejection, last.decision.evidence
    else:
        return placeholder
    return placeholder.model_copy(update={"outcome": outcome, "reason": reason, "evidence": evidence})
