"""The output as pages of rows, and the story of any one cell."""

from typing import Any, Literal

import numpy as np
from pydantic import BaseModel

from harmonizer.errors import NotFound
from harmonizer.ledger.state import State
from harmonizer.recipe.constraints import duplicates, gaps
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import Mask, Output, OutputColumn, as_text
from harmonizer.recipe.problems import as_written
from harmonizer.report.sidecars import decision_records
from harmonizer.schema import Slot

Mark = Literal["withheld", "missing", "duplicate", "warning", "omitted", "edited"]
"""`withheld` awaits an answer. `omitted` was left out by a decision, or as a code for no value."""


class Row(BaseModel):
    row: int
    values: dict[str, str]
    marks: dict[str, Mark]
    sources: dict[str, str]
    """What the source says in the cells that were not written."""


class Rows(BaseModel):
    version: int
    output: str
    outputs: list[str]
    """The keys of all the job's outputs, the main one first."""
    total: int
    slots: list[str]
    rows: list[Row]


class Source(BaseModel):
    column: str
    cell: str | None
    text: str


class CellStory(BaseModel):
    row: int
    slot: str
    sample: str
    value: str | None
    mark: Mark | None
    problem: str | None
    candidates: list[Candidate]
    sources: list[Source]
    decisions: list[dict[str, Any]]


class Filling(BaseModel):
    slot: str
    title: str
    required: bool
    written: int
    withheld: int


def completeness(output: Output) -> list[Filling]:
    return [
        Filling(
            slot=column.slot.name,
            title=column.slot.label,
            required=column.slot.required,
            written=int((column.written | column.declared).sum()),
            withheld=int(column.in_question.sum()),
        )
        for column in sorted(map(output.column, shown_slots(output)), key=lambda each: not each.slot.required)
    ]


def shown_slots(output: Output) -> list[str]:
    """The slots to show: the sample's name, then in the sheet's order, then those that no column feeds.

    Required slots are among them even while they are empty.
    """
    missing = {gap.slot.name for gap in gaps(output)}
    slots = [
        slot for name, slot in output.interface.slots.items() if name in output.columns or name in missing
    ]
    positions = {name: position for position, name in enumerate(output.table.by_name)}

    def place(slot: Slot) -> tuple[bool, int]:
        sources = (positions[source.name] for source in output.column(slot.name).sources)
        return not slot.identifier, min(sources, default=len(positions))

    return [slot.name for slot in sorted(slots, key=place)]


def page_of_rows(
    state: State,
    offset: int,
    limit: int,
    problems: bool = False,
    slot: str | None = None,
    key: str | None = None,
) -> Rows:
    """One page of an output's rows. With `problems`, only those with one: in any slot, or the one named.

    Those include readings that are too incomplete to be written.
    """
    output = state.outputs[key := state.key_of(key)]
    marker = _Marker(output)
    columns = [output.column(name) for name in shown_slots(output)]
    chosen = output.complete
    if problems:
        chosen = np.zeros(output.row_count, bool)
        for column in [output.column(slot)] if slot else columns:
            chosen |= marker.problem_rows(column)
    numbers = np.flatnonzero(chosen)
    rows = [_row(number, columns, marker) for number in numbers[offset : offset + limit].tolist()]
    return Rows(
        version=state.version,
        output=key,
        outputs=list(state.outputs),
        total=len(numbers),
        slots=[c.slot.name for c in columns],
        rows=rows,
    )


def problem_counts(output: Output) -> dict[str, int]:
    """How many cells of each slot need a look."""
    marker = _Marker(output)
    counts = {name: int(marker.problem_rows(output.column(name)).sum()) for name in shown_slots(output)}
    return {name: count for name, count in counts.items() if count}


def cell_story(state: State, row: int, slot: str, key: str | None = None) -> CellStory:
    output = state.outputs[state.key_of(key, slot)]
    if not 0 <= row < output.row_count:
        raise NotFound(f"There is no row {row}. Rows count from 0 to {output.row_count - 1}.")
    column = output.column(slot)
    problem, steps, mark = column.problem(row), column.steps(row), _Marker(output).mark(column, row)
    numbers = {number for number, decision in state.standing.items() if decision.action in steps}
    plain = {"missing": "This slot is required.", "duplicate": "Another sample has the same name."}
    return CellStory(
        row=row,
        slot=slot,
        sample=output.sample_name(row),
        value=as_text(column.stated[column.codes[row]]) or None,
        mark=mark,
        problem=f"{problem.message} {problem.fix}".strip() if problem else plain.get(mark or ""),
        candidates=list(problem.candidates) if problem and not problem.setting else [],
        sources=[
            Source(
                column=source.name,
                cell=str(source.cell(row) or "") or None,
                text=as_written(source.text(row)),
            )
            for source in column.sources
        ],
        decisions=[record for record in decision_records(state) if record["number"] in numbers],
    )


class _Marker:
    def __init__(self, output: Output) -> None:
        self._none = np.zeros(output.row_count, bool)
        self._missing: dict[str, Mask] = {}
        for gap in gaps(output):
            self._missing[gap.slot.name] = self._missing.get(gap.slot.name, self._none) | gap.rows
        self._duplicate = self._none.copy()
        for rows in duplicates(output).values():
            self._duplicate[rows] = True

    def problem_rows(self, column: OutputColumn) -> Mask:
        flagged = column.rows_with(
            index for index, each in column.problems.items() if each.severity != "info"
        )
        shared = self._duplicate if column.slot.identifier else self._none
        return flagged | shared | self._missing.get(column.slot.name, self._none)

    def mark(self, column: OutputColumn, row: int) -> Mark | None:
        problem = column.problem(row)
        if problem and problem.severity == "error":
            return "withheld"
        if self._missing.get(column.slot.name, self._none)[row]:
            return "missing"
        if column.slot.identifier and self._duplicate[row]:
            return "duplicate"
        if problem and problem.severity == "warning":
            return "warning"
        if problem and column.value(row) is None:
            return "omitted"
        step = column.overrides.get(int(column.codes[row]))
        return "edited" if step and step.op != "set" else None


def _row(number: int, columns: list[OutputColumn], marker: _Marker) -> Row:
    row = Row(row=number, values={}, marks={}, sources={})
    for column in columns:
        name, value = column.slot.name, column.stated[column.codes[number]]
        if mark := marker.mark(column, number):
            row.marks[name] = mark
        if value is not None:
            row.values[name] = as_text(value)
        elif mark and (text := column.shown_text(number)):
            row.sources[name] = text
    return row
