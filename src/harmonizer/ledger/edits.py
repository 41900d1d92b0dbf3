"""Tying the edit of a cell to the source row that it was made on."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np

from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.answers import planned
from harmonizer.ledger.state import State
from harmonizer.recipe.digests import line_digest, row_digests
from harmonizer.recipe.steps import AnyStep, Edit, Map, Origin
from harmonizer.tables import Table


def edit_steps(
    state: State, row: int, slot: str, value: str | None, output: str | None = None
) -> list[AnyStep]:
    """The steps that change one cell of any output."""
    key = state.key_of(output, slot)
    if key in state.row_engines:
        return [edit_cell(state, row, slot, value, key)]
    _check_row(state.outputs[key].table, row)
    state.outputs[key].interface.slot(slot)
    return state.assessment.companions[key].edit(row, slot, value)


def edit_cell(state: State, row: int, slot: str, value: str | None, output: str | None = None) -> Edit:
    """Build the step that edits one cell.

    A reading is tied to its source cell, any other to its source rows.
    """
    filled = state.row_outputs.get(output or state.key) or state.output
    _check_row(filled.table, row)
    found = {name: each.of_row(row) for name, each in filled.table.origins.items() if each.lines[row]}
    sources = filled.columns[slot].sources if slot in filled.columns else ()
    under = next((each.name for each in sources if each.name in found), None)
    tables = {table.label: table for table in state.inputs.tables}
    origins = tuple(
        Origin(table=table, line=line, header=header, digest=line_digest(tables[table], line))
        for name, ((table, header), line) in found.items()
        if under in (None, name)
    )
    return Edit(slot=slot, row=row, value=value, origins=origins, under=under, sample=filled.sample_name(row))


def located(state: State, row: int) -> tuple[str, int]:
    """The output that a row of the shaped table went to, and its row there."""
    _check_row(state.table, row)
    for key in state.allotment.samples:
        if len(found := np.flatnonzero(state.allotment.rows[key] == row)):
            return key, int(found[0])
    raise Rejected(f"Row {row} is left out. Bring it back first.")


def completed(step: AnyStep, state: State) -> AnyStep:
    """A step with what its author cannot know: a row's origins, and how a column is to be read."""
    if isinstance(step, Edit):
        output, row = (step.output, step.row) if step.output else located(state, step.row)
        edit = edit_cell(state, row, step.slot, step.value, output)
        return edit.model_copy(update={"assumption": step.assumption})
    return planned(step, state) if isinstance(step, Map) else step


def anchored(edit: Edit, state: State) -> Edit:
    """Tie an edit from a recipe or an earlier release to the origins that its row has in this job."""
    if edit.origins:
        return edit.model_copy(
            update={"origins": tuple(relocated(each, state.inputs.tables) for each in edit.origins)}
        )
    if edit.fingerprint != fingerprint(state.output.table, edit.row):
        raise Rejected(f"Row {edit.row + 1} is no longer the sample that was edited.")
    return edit_cell(state, edit.row, edit.slot, edit.value).model_copy(
        update={"assumption": edit.assumption}
    )


def fingerprint(table: Table, row: int) -> str:
    """A hash of a row of the shaped table. An edit that has no origins recognises its row by it."""
    if row >= table.row_count:
        return "none"
    texts = sorted((column.name, column.text(row)) for column in table.columns)
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def _check_row(table: Table, row: int) -> None:
    if not 0 <= row < table.row_count:
        raise NotFound(f"There is no row {row}. Rows count from 0 to {table.row_count - 1}.")


def relocated(origin: Origin, tables: Sequence[Table]) -> Origin:
    """Find the row with an origin's texts, in a file of any name: on the same line, or on just one other."""
    tables = [table for table in tables if table.label == origin.table] or tables
    places = [(each.label, origin.line) for each in tables if line_digest(each, origin.line) == origin.digest]
    places = places or [
        (each.label, line)
        for each in tables
        for line in each.columns[0]
        .lines[row_digests(each, tuple(each.by_name)) == int(origin.digest, 16)]
        .tolist()
    ]
    if len(places) != 1:
        raise Rejected(f"No one row of these files says what line {origin.line} of {origin.table} said.")
    return origin.model_copy(update={"table": places[0][0], "line": places[0][1]})
