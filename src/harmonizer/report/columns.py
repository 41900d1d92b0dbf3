"""The fate of each source column."""

from typing import Literal

import numpy as np
from pydantic import Field

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder, sample_values
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Author, Evidence
from harmonizer.recipe.model import Candidate, Frozen
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.recipe.steps import Drop, Map
from harmonizer.tables import Column

EXAMPLES = 3
EXAMPLE_ROWS = 2000


class Example(Frozen):
    before: str
    after: str | None
    """None where the value was withheld."""


class ColumnFate(Frozen):
    header: str
    fate: Literal["mapped", "question", "unmatched", "dropped"]
    slot: str | None = None
    """The slot that the column fills or, for a question, the best guess."""
    other_slots: tuple[str, ...] = ()
    by_output: dict[str, str | None] = Field(default_factory=dict)
    """Its slot in each output in which it has values, if that is not the same in all."""
    author: Author | None = None
    confidence: float | None = None
    candidates: tuple[Candidate, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    reason: str = ""
    samples: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    written: int = 0
    withheld: int = 0
    kept: int = 0
    """How many of the withheld values the archive cannot store. The companion file has them."""


def column_fates(state: State, placeholders: list[Placeholder]) -> list[ColumnFate]:
    questions = {each.id: each for each in placeholders}
    return [
        _fate(column, state, questions.get(subjects.column(column.name))) for column in state.table.columns
    ]


def _fate(column: Column, state: State, question: Placeholder | None) -> ColumnFate:
    subject = subjects.column(column.name)
    proposal = state.proposal(subject)
    candidates = proposal.candidates if proposal else ()
    fate = ColumnFate(
        header=column.name, fate="unmatched", candidates=candidates, samples=sample_values(column)
    )
    decision = state.mapping_of(column.name)
    if decision and isinstance(decision.action, Map):
        slot = decision.action.slot
        output = state.column(slot, decision.action.output)
        filled = (each for output in state.row_outputs.values() for each in output.columns.values())
        everywhere = [
            each
            for each in filled
            if each.slot.name == slot and column.name in (one.name for one in each.sources)
        ]
        output = next((each for each in everywhere if each.written.any()), output)
        uses = [each.action.slot for each in state.standing.holding(subject) if isinstance(each.action, Map)]
        mapped = {
            "fate": "mapped",
            "slot": slot,
            "other_slots": tuple(dict.fromkeys(use for use in uses if use != slot)),
            "by_output": _by_output(column.name, state),
            "author": decision.author,
            "confidence": 1.0
            if decision.confidence is None and decision.author != "agent"
            else decision.confidence,
            "evidence": decision.evidence,
            "reason": decision.action.assumption,
            "examples": examples(output),
            "written": sum(int(each.written.sum()) for each in everywhere),
            "withheld": sum(map(withheld_count, everywhere)),
            "kept": sum(int(each.kept.sum()) for each in everywhere),
        }
        return fate.model_copy(update=mapped)
    if question:
        confidence = candidates[0].confidence if candidates else None
        return fate.model_copy(
            update={
                "fate": "question",
                "slot": question.slot,
                "reason": question.reason,
                "confidence": confidence,
            }
        )
    if (standing := state.standing.on(subject)) and isinstance(standing.action, Drop):
        return fate.model_copy(
            update={"fate": "dropped", "author": standing.author, "evidence": standing.evidence}
        )
    return fate


def _by_output(header: str, state: State) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for key, output in state.sample_outputs.items() if len(state.sample_outputs) > 1 else ():
        if any(output.table.column(header).values):
            uses = (
                each for each in output.columns.values() if each.mapping and header in each.mapping.columns
            )
            found[key] = next((each.slot.name for each in uses), None)
    is_own = any(
        isinstance(each.action, Map) and each.action.output
        for each in state.standing.holding(subjects.column(header))
    )
    return found if len(set(found.values())) > 1 or (is_own and len(found) > 1) else {}


def withheld_count(column: OutputColumn) -> int:
    return int(column.counts[list(filter(column.is_withheld, column.problems))].sum())


def examples(column: OutputColumn, limit: int = EXAMPLES) -> tuple[Example, ...]:
    """Before and after, for the first few distinct values that no decision has changed."""
    _, first_rows = np.unique(column.codes[:EXAMPLE_ROWS], return_index=True)
    converted = [row for row in sorted(first_rows.tolist()) if int(column.codes[row]) not in column.overrides]
    rows = [row for row in converted[: limit + 1] if column.source_text(row)][:limit]
    return tuple(
        Example(before=column.shown_text(row), after=as_text(column.value(row)) or None) for row in rows
    )
