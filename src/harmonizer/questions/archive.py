"""Questions about rows that break one of the archive's own rules. Changing the rows answers them."""

from collections.abc import Iterator

from harmonizer.ledger.state import State
from harmonizer.questions.base import FIRST_ROWS, SAMPLES, Placeholder, Remedy
from harmonizer.recipe import subjects


class BrokenRule(Placeholder):
    kind: str = "rule"
    wanted: str = "correct"
    blocking: bool = True
    remedies: tuple[Remedy, ...] = ("remap", "show_rows")


def find(state: State) -> Iterator[Placeholder]:
    for remark in state.target.remarks(state.row_outputs):
        if remark.problem.severity != "error" or remark.slot is None:
            continue
        output = state.row_outputs[remark.output]
        column = output.column(remark.slot)
        yield BrokenRule(
            id=subjects.rule(remark.problem.code, remark.output),
            question=remark.problem.message,
            reason=remark.problem.fix,
            topic=column.slot.label,
            columns=tuple(source.name for source in column.sources),
            slot=remark.slot,
            output=remark.output if len(state.row_outputs) > 1 else None,
            rows=len(remark.rows),
            first_rows=remark.rows[:FIRST_ROWS],
            samples=tuple(output.sample_names(list(remark.rows[:SAMPLES]))),
        )
