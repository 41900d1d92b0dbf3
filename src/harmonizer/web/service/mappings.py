"""Building the mapping that a person asks for, and showing what it would do."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from harmonizer.ledger import answers
from harmonizer.ledger.state import State
from harmonizer.recipe.steps import Map
from harmonizer.report.columns import Example, examples


class Trial(BaseModel):
    """What a mapping would do."""

    step: Map
    examples: list[Example]
    written: int
    withheld: int
    problem: str | None
    empties: list[str]
    """The slots that would lose their column to this one."""
    replaces: list[str]
    """The columns that would lose this slot."""


def mapping_of(
    state: State,
    columns: Sequence[str],
    slot: str,
    context: str,
    reading: Mapping[str, Any] | None,
    output: str | None,
) -> Map:
    """Build a mapping of the columns. If they already fill the slot, its settled reading is kept."""
    present = (state.column(slot, key).mapping for key in state.keys_with(slot, output))
    same = {each for each in present if each and each.columns == tuple(columns)}
    if len(same) != 1:
        step = answers.map_columns(state, columns, slot, context, output)
    else:
        step = same.pop()
        step = step.model_copy(update={"output": output or step.output, "assumption": ""})
    return answers.with_reading(step, reading).model_copy(update={"assumption": ""}) if reading else step


def try_out(step: Map, state: State) -> Trial:
    slot = step.slot
    # The other slots are filled too, since a time in UTC depends on its date.
    keys = state.keys_with(slot, step.output) or [state.key]
    filled = [
        state.engines[key]
        .run([*(each for each in state.steps_in(key) if each.slot != slot), step])
        .column(slot)
        for key in keys
    ]
    column = next((each for each in filled if not each.empty.all()), filled[0])
    present = dict.fromkeys(source.name for key in keys for source in state.column(slot, key).sources)
    errors = (each for each in column.problems.values() if each.severity == "error")
    return Trial(
        step=step,
        examples=list(examples(column, 5)),
        written=sum(int(each.written.sum()) for each in filled),
        withheld=sum(int(each.in_question.sum()) for each in filled),
        problem=next((f"{each.message} {each.fix}".strip() for each in errors), None),
        empties=[] if step.shared else answers.other_slots(state, step.columns, slot, step.output),
        replaces=[name for name in present if name not in step.columns],
    )
