"""The steps meant by `record_mapping` and `leave_placeholder`, which speak of columns and rows."""

import numpy as np

from harmonizer.errors import HarmonizerError, NotFound, Rejected
from harmonizer.ledger.answers import map_column
from harmonizer.ledger.edits import edit_cell, located
from harmonizer.ledger.state import State
from harmonizer.orchestrator.agenda import handle
from harmonizer.questions import answerable, open_placeholders
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Action, Refusal
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.steps import Edit, Map, Replace, Set

WHOLE_COLUMN = "*"


def mapping_actions(state: State, column: str, slot: str, value: str, row: str, context: str) -> list[Action]:
    """Where the request cannot hold, the one step that the gate will reject for the right reason."""
    try:
        mapping = map_column(state, column, slot, context)
    except HarmonizerError:
        if column in state.table.by_name and slot in state.slots:
            raise
        return [Map(slot=slot, columns=(column,))]
    engine = state.engine_with(slot, mapping.output)
    if row == WHOLE_COLUMN:
        saying_it = engine.rows_where([(column, value)])
        if not value or engine.mapped(mapping).written[saying_it].any():
            return [mapping]
    if value and engine.misfit(invalid := Set(slot=slot, value=value)):
        return [invalid]
    change = (
        _for_column(engine, mapping, value) if row == WHOLE_COLUMN else _for_row(state, mapping, value, row)
    )
    if change is None:
        return [mapping]
    return [change] if state.column(slot, mapping.output).mapping == mapping else [mapping, change]


def _for_column(engine: Engine, mapping: Map, value: str) -> Replace | None:
    """The value is an example of what the column gives, or else what its only text means."""
    converted = engine.mapped(mapping)
    if engine.answer(Set(slot=mapping.slot, value=value))[0] in converted.values:
        return None
    texts = {converted.source_text(int(row)) for row in np.unique(converted.codes, return_index=True)[1]} - {
        ""
    }
    if len(texts) != 1:
        raise Rejected(
            f"{mapping.columns[0]!r} has {len(texts)} distinct values, and none becomes {value!r}. "
            'To map it, give value "". To say what one of its texts means, give row "=TEXT".'
        )
    return Replace(slot=mapping.slot, source=texts.pop(), value=value)


def _for_row(state: State, mapping: Map, value: str, row: str) -> Replace | Edit:
    if not value:
        raise Rejected("Give the value to write. To leave a cell open, use leave_placeholder.")
    if row.startswith("="):
        return Replace(slot=mapping.slot, source=row[1:], value=value)
    output, number = _located(state, row)
    return edit_cell(state, number, mapping.slot, value, output)


def refusal_actions(state: State, column: str, reason: str, slot: str | None, row: str) -> list[Action]:
    """A mapped column keeps its mapping if only some of its values are in question."""
    questions = open_placeholders(state)
    if column not in state.table.by_name:
        named = {column, subjects.missing(slot or column)}
        ids = [each.id for each in questions if {each.id, handle(each)} & named][:1]
    elif row == WHOLE_COLUMN:
        about = [each for each in questions if column in each.columns and "map_columns" not in each.remedies]
        ids = [each.id for each in about if each.outcome != "left_placeholder"] or [each.id for each in about]
    else:
        ids = [_value_question(state, column, row)]
        if ids[0] not in answerable(state, questions):
            raise NotFound(f"No question is open about row {row!r} of {column!r}. See list_placeholders.")
    return [Refusal(subject=subject, reason=reason) for subject in ids or [subjects.column(column)]]


def _value_question(state: State, column: str, row: str) -> str:
    decision = state.mapping_of(column)
    if decision is None or not isinstance(decision.action, Map):
        raise Rejected(f'{column!r} has no slot, so it can only be left open as a whole. Give row "*".')
    slot = decision.action.slot
    if row.startswith("="):
        return subjects.value(slot, row[1:])
    output, number = _located(state, row)
    return subjects.value(slot, state.column(slot, output).source_text(number))


def _located(state: State, row: str) -> tuple[str, int]:
    """Rows are numbered as `profile_column` and `execute_code` have them: through the whole table."""
    if not (row.isdecimal() and len(row) < 12 and int(row) < state.table.row_count):
        raise NotFound(
            f'There is no row {row!r}. Give "*" for the whole column, "=TEXT" for the cells that say TEXT, '
            f"or a number from 0 to {state.table.row_count - 1}."
        )
    return located(state, int(row))
