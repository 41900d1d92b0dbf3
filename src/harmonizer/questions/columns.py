"""Questions about what is not used: a column that may have a slot, those that have none, and whole tables."""

from collections.abc import Iterator, Sequence

from harmonizer.ledger.answers import map_column
from harmonizer.ledger.state import State
from harmonizer.questions.base import SAMPLES, Placeholder, Remedy, sample_values
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.forms import SlotName
from harmonizer.recipe.steps import AnyStep, Drop, SkipTable
from harmonizer.wording import counted


class Unmatched(Placeholder):
    kind: str = "unmatched"
    no_value: str = "Leave them out"
    remedies: tuple[Remedy, ...] = ("map_columns",)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [Drop(column=column) for column in self.columns]


class WhichSlot(Placeholder):
    kind: str = "column"
    wanted: str = "which slot?"
    no_value: str = "Leave it out"

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [map_column(state, self.columns[0], value, state.given.context)]

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [Drop(column=self.columns[0])]


class UnusedTable(Placeholder):
    kind: str = "table"
    wanted: str = "unused table"
    no_value: str = "Leave it out"
    remedies: tuple[Remedy, ...] = ("use_table",)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [SkipTable(table=self.value or "")]


def find(state: State) -> Iterator[Placeholder]:
    yield from _columns(state)
    for table in state.unused_tables:
        yield UnusedTable(
            id=subjects.unused(table.name),
            blocking=state.target.strict,
            question=f"{table.name} was not used. Leave it out?",
            reason=f"Its {counted(table.row_count, 'row')} could not be joined "
            "or added to the others with certainty.",
            topic=table.name,
            value=table.name,
            rows=table.row_count,
            samples=tuple(table.by_name)[:SAMPLES],
        )


def _columns(state: State) -> Iterator[Placeholder]:
    unmatched = []
    for column in state.unmapped:
        subject = subjects.column(column.name)
        standing, proposal = state.standing.on(subject), state.proposal(subject)
        if standing and isinstance(standing.action, Drop):
            continue
        candidates = proposal.candidates if proposal else ()
        if not candidates and all(entry.scope for entry in state.attempts(subject)):
            unmatched.append(column.name)
            continue
        yield WhichSlot(
            id=subject,
            question=f"Which slot does {column.name!r} belong in?",
            reason=_why_unmapped(subject, state),
            topic=column.name,
            forms=(SlotName(),),
            columns=(column.name,),
            slot=candidates[0].value if candidates else None,
            rows=len(column),
            samples=sample_values(column),
            candidates=candidates,
        )
    if unmatched:
        yield Unmatched(
            id=subjects.UNMATCHED,
            question=f"{counted(len(unmatched), 'column fits', 'columns fit')} no slot. "
            "Leave out of the submission?",
            reason="They are kept in unmapped.csv.",
            topic=f"{counted(len(unmatched), 'column')} with no slot",
            columns=tuple(unmatched),
            rows=state.table.row_count,
        )


def _why_unmapped(subject: str, state: State) -> str:
    first = next((entry for entry in reversed(state.attempts(subject)) if entry.scope), None)
    if first and first.decision and isinstance(first.decision.action, Refusal):
        return first.decision.action.reason
    return (first.rejection if first else "") or "Its mapping was replaced or undone."
