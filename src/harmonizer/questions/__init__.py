"""The questions that follow from a job's state. Each module defines some types, and finds the open ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from harmonizer.errors import NotFound, did_you_mean
from harmonizer.ledger.state import State
from harmonizer.questions import (
    archive,
    assumptions,
    carried,
    choices,
    columns,
    doubts,
    elevations,
    gaps,
    joins,
    lapsed,
    marked_rows,
    samples,
    values,
)
from harmonizer.questions.base import Placeholder, sample_values, topic_in
from harmonizer.questions.choices import choice_placeholders
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.model import merged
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
    samples.find,
    assumptions.find,
    elevations.find,
    carried.find,
    columns.find,
    archive.find,
    lambda state: state.target.questions(state),
)
ABOUT_AN_OUTPUT: tuple[Callable[[State, Output], Iterable[Placeholder]], ...] = (
    values.find,
    doubts.find,
    gaps.find,
)
ABOUT_THE_ROWS = (
    assumptions.AssumedLayout,
    joins.Leftovers,
    samples.Controls,
    samples.Kinds,
    assumptions.AssumedInterface,
    assumptions.AssumedTab,
)
"""Their answers change all the other questions, so they come first."""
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
    """The open questions: about the rows, then what blocks submission, then by the `ORDER` of kinds."""
    found = [*(each for find in ABOUT_THE_JOB for each in find(state)), *_about_outputs(state)]
    found.sort(
        key=lambda each: (
            ABOUT_THE_ROWS.index(type(each)) if type(each) in ABOUT_THE_ROWS else len(ABOUT_THE_ROWS),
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
    state: State,
    finders: Iterable[Callable[[State, Output], Iterable[Placeholder]]] = ABOUT_AN_OUTPUT,
) -> Iterator[Placeholder]:
    """The questions about each output. Those that one answer fits are merged into one."""
    found: dict[str, dict[str, Placeholder]] = defaultdict(dict)
    for key, output in state.outputs.items():
        for each in (question for find in finders for question in find(state, output)):
            found[each.id][key] = each
    # A question keeps its place when it is settled for the first output and still open for others.
    places = {slot: at for at, slot in enumerate(state.interface.slots)} if len(state.row_outputs) > 1 else {}
    for by_output in sorted(
        found.values(), key=lambda each: places.get(next(iter(each.values())).slot or "", len(places))
    ):
        first = next(iter(by_output.values()))
        keys = state.keys_with(first.slot or "")
        if len(by_output) == 1 and keys == list(by_output):
            yield first
        elif _differs(by_output, state):
            yield from (
                _only_in(each, key, state, subjects.within(each.id, key)) for key, each in by_output.items()
            )
        elif len(by_output) == 1:
            yield _only_in(first, next(iter(by_output)), state, first.id)
        else:
            yield first.merged(by_output, state)


def _differs(by_output: Mapping[str, Placeholder], state: State) -> bool:
    """Whether questions with one id are about different things, so that each needs an answer of its own."""
    question = next(iter(by_output.values()))
    if len(by_output) == 1 or isinstance(question, gaps.Required):
        return False
    mappings = {state.column(question.slot or "", each).mapping for each in by_output}
    return isinstance(question, gaps.Duplicates) or len(mappings) > 1


def _only_in(question: Placeholder, key: str, state: State, question_id: str) -> Placeholder:
    return question.model_copy(
        update={"id": question_id, "output": key, "topic": topic_in(question.topic, key, state)}
    )


def _with_outcome(placeholder: Placeholder, state: State) -> Placeholder:
    """Add a question's outcome. A refusal shows until an answer, and a rejection until the next attempt."""
    standing, attempts = state.standing.on(placeholder.id), state.attempts(placeholder.subject)
    if standing and standing.author != "prepass" and isinstance(standing.action, Refusal):
        outcome, reason, evidence = "left_placeholder", standing.action.reason, standing.evidence
    elif attempts and (last := attempts[-1]).rejection and last.decision and not last.scope:
        outcome, reason, evidence = "validator_rejected", last.rejection, last.decision.evidence
    else:
        return placeholder
    told = {
        "details": tuple(filter(None, (placeholder.reason, *placeholder.details))),
        "candidates": merged(
            standing.candidates if standing and standing.author == "agent" else (), placeholder.candidates
        ),
    }
    return placeholder.model_copy(update={"outcome": outcome, "reason": reason, "evidence": evidence, **told})
