"""Questions about what is not used: a column that may have a slot, those that have none, and whole tables."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.errors import HarmonizerError
from harmonizer.ledger.answers import is_dropped, map_column, why_refused
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.samples.joins import find_keys
from harmonizer.questions.base import SAMPLES, Placeholder, Remedy, sample_values
from harmonizer.questions.joins import picks
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.forms import OneOf, SlotName, options_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.reshape.joining import joining
from harmonizer.recipe.steps import AnyStep, Drop, Join, SkipTable
from harmonizer.wording import counted, quoted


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
    part_of: tuple[Candidate, ...] = Field((), exclude=True)
    """The slots that it could fill only together with other columns, which a curator must choose."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [map_column(state, self.columns[0], value, state.given.context)]

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [Drop(column=self.columns[0])]


class UnusedTable(Placeholder):
    kind: str = "table"
    wanted: str = "unused table"
    no_value: str = "Leave it out"
    remedies: tuple[Remedy, ...] = ("use_table",)
    join: Join | None = Field(None, exclude=True)
    """How it could be joined, if a curator says which of several rows to take."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        form = self.forms[0]
        assert self.join is not None and isinstance(form, OneOf)
        return [self.join.model_copy(update={"pick": form.read(value)})]

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [SkipTable(table=self.value or "")]


def find(state: State) -> Iterator[Placeholder]:
    yield from _columns(state)
    for table in state.unused_tables:
        step = find_keys(state.table, table) if state.target.prepass.has_samples else None
        found = step and joining(state.table, table, step)
        ways = (
            picks(step, state.table, bool(found.repeated), len(found.unmatched) > len(found.repeated))
            if step and found
            else {}
        )
        yield UnusedTable(
            forms=(OneOf(label="Join it", options=options_of(ways)),) if ways else (),
            details=(f"Its keys seem to be {quoted((each for _, each in step.key_pairs), ' and ')}.",)
            if step and ways
            else (),
            join=step,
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
        proposal = state.proposal(subject)
        if is_dropped(state, column.name) or column.is_aside:
            continue
        if not any(column.values) and column.name in _slot_names(state):  # As in a template.
            continue
        candidates = proposal.candidates if proposal else ()
        if not candidates and all(entry.scope for entry in state.attempts(subject)):
            unmatched.append(column.name)
            continue
        offers, part_of, refusals = _sorted_out(column.name, candidates, state)
        best = next((each for each in candidates if each in part_of or each.value in offers), None)
        yield WhichSlot(
            id=subject,
            question=f"Which slot does {column.name!r} belong in?",
            reason=" ".join(dict.fromkeys((_why_unmapped(subject, state), *refusals[: not offers]))),
            topic=column.name,
            forms=(SlotName(),),
            columns=(column.name,),
            slot=best.value if best else None,
            rows=len(column),
            samples=sample_values(column),
            candidates=tuple(offers.values()),
            part_of=tuple(part_of),
            remedies=("remap",) if part_of else (),
        )
    if unmatched and "other columns" not in state.target.delivery.takes:
        yield Unmatched(
            id=subjects.UNMATCHED,
            question=f"{counted(len(unmatched), 'column fits', 'columns fit')} no slot. "
            "Leave out of the submission?",
            reason="They are kept in unmapped.csv.",
            topic=f"{counted(len(unmatched), 'column')} with no slot",
            columns=tuple(unmatched),
            rows=state.table.row_count,
        )


@remembered
def _slot_names(state: State) -> set[str]:
    return {text for slot in state.slots.values() for text in (slot.name, slot.label)}


def _sorted_out(
    column: str, candidates: Sequence[Candidate], state: State
) -> tuple[dict[str, Candidate], list[Candidate], list[str]]:
    """Try each slot. Return those that work, those that need more columns, and the reasons for refusal."""
    offers, part_of, refusals = {}, [], []
    for each in candidates:
        try:
            step = map_column(state, column, each.value, state.given.context)
        except HarmonizerError as error:
            part_of += [each] if each.value in state.slots else []
            refusals.append(str(error))
            continue
        if refusal := why_refused(state.engine_with(each.value, step.output), step):
            refusals.append(refusal)
            continue
        others = quoted(name for name in step.columns if name != column)
        reason = f"Together with {others}. {each.reason}" if others else each.reason
        offers[each.value] = each.model_copy(update={"reason": reason})
    return offers, part_of, refusals


def _why_unmapped(subject: str, state: State) -> str:
    first = next((entry for entry in reversed(state.attempts(subject)) if entry.scope), None)
    if first and first.decision and isinstance(first.decision.action, Refusal):
        return first.decision.action.reason
    return (first.rejection if first else "") or "Its mapping was replaced or undone."
