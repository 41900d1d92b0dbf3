"""What a step would change."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from pydantic import BaseModel

from harmonizer.ledger.state import State
from harmonizer.orchestrator.agenda import Json, agenda, clipped, handle
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.recipe.steps import AnyStep, SlotStep
from harmonizer_tools.results import present

EXAMPLES = 12


class Preview(BaseModel):
    valid: bool
    reason: str
    effect: Json = {}


def preview(step: AnyStep, before: State, after: State) -> Preview:
    was_open, is_open = ([handle(each) for each in agenda(state)] for state in (before, after))
    effect = present(
        assumption=step.assumption,
        closes=[each for each in was_open if each not in is_open][:EXAMPLES],
        opens=[each for each in is_open if each not in was_open][:EXAMPLES],
    )
    if isinstance(step, SlotStep):
        column = after.column(step.slot, step.output)
        effect |= {
            "written": int(column.written.sum()),
            "withheld": int(column.in_question.sum()),
            "examples": list(islice(_examples(column, step), EXAMPLES)),
        }
    else:
        effect |= {
            "rows": sum(each.row_count for each in after.sample_outputs.values()),
            "columns": len(after.table.columns),
            "columns_mapped": len(after.table.columns) - len(after.unmapped),
        }
    return Preview(valid=True, reason=clipped(step.describe(), 400), effect=effect)


def _examples(column: OutputColumn, step: SlotStep) -> Iterator[Json]:
    """One row for each distinct outcome: those of this step first, then some with problems, then the rest."""
    indices, rows = (each.tolist() for each in np.unique(column.codes, return_index=True))
    first_row = dict(zip(indices, rows, strict=True))
    own = [index for index, each in column.overrides.items() if each == step]
    for index in dict.fromkeys([*own, *islice(column.problems, EXAMPLES // 2), *indices[:EXAMPLES]]):
        if (row := first_row.get(index)) is not None:
            problem = column.problem(row)
            yield present(
                source=clipped(column.source_text(row), 120),
                becomes=clipped(as_text(column.value(row)), 120),
                problem=problem and clipped(problem.message, 200),
            )
