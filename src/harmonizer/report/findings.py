"""Findings: every problem of a job as data, with where it is and what to do."""

from collections.abc import Iterator
from itertools import islice

from harmonizer.ledger.state import State
from harmonizer.prepass.doubts import Doubt
from harmonizer.recipe.constraints import duplicates, gaps, repeated_keys
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.problems import Severity
from harmonizer.recipe.steps import Set, UseTable
from harmonizer.wording import counted, quoted

VALUES_PER_SLOT = 200
"""The most values reported per slot, to keep reports readable. `withheld.csv` has every cell."""
CELLS_PER_VALUE = 10


class Finding(Frozen):
    code: str
    severity: Severity
    message: str
    fix: str = ""
    slot: str | None = None
    value: str | None = None
    withheld: bool = False
    rows: int = 0
    cells: tuple[str, ...] = ()
    """Source cells, for the first of the rows."""


def findings(state: State) -> list[Finding]:
    outputs = state.outputs.values()
    return [
        *replay_findings(state),
        *_layout(state),
        *(each for output in outputs for each in (*_constraints(output), *_whole_output(output, state))),
        *(_doubted(each) for doubts in state.doubts.values() for each in doubts),
        *(each for output in outputs for column in output.columns.values() for each in _values(column)),
    ]


def replay_findings(state: State) -> Iterator[Finding]:
    """What no longer fits: a recipe's steps on another file, or answers after a change of interface."""
    for entry in state.current:
        decision = entry.decision
        if decision is None or entry.scope:
            continue
        step = decision.action
        reason = state.misfits.get(entry.number) or (entry.rejection if decision.author == "recipe" else "")
        if reason:
            yield Finding(
                code="step-does-not-fit",
                severity="warning",
                message=f"Not applied: {step.describe()}. {reason}",
            )
        elif (
            decision.author == "recipe"
            and isinstance(step, Set)
            and state.standing.on(min(step.claims())) is decision
        ):
            message = f"Carried over from the recipe: {step.describe()}."
            yield Finding(
                code="constant-replayed",
                severity="info",
                message=message,
                fix="Check that it still holds.",
                slot=step.slot,
            )
        elif decision.author == "recipe" and isinstance(step, UseTable):
            known = {column for each in state.steps for column in getattr(each, "columns", ())}
            if new := [column.name for column in state.unmapped if column.name not in known]:
                yield Finding(
                    code="new-columns",
                    severity="warning",
                    message=f"New since the recipe was made: {quoted(new)}.",
                )


def _layout(state: State) -> Iterator[Finding]:
    for note in state.notes:
        yield Finding(code=note.code, severity="warning" if note.uncertain else "info", message=note.message)


def _whole_output(output: Output, state: State) -> Iterator[Finding]:
    for each in state.target.remarks(output.interface):
        yield Finding(code=each.code, severity=each.severity, message=each.message, fix=each.fix)
    if rows := output.row_count - int(output.complete.sum()):
        message = f"Left out {counted(rows, 'row')} whose time, site or reading is missing or withheld."
        yield Finding(code="incomplete-rows", severity="warning", message=message, rows=rows)


def _constraints(output: Output) -> Iterator[Finding]:
    for gap in gaps(output):
        rows = int(gap.rows.sum())
        message = f"{gap.slot.name} is missing in {counted(rows, 'sample')}. {gap.reason}".strip()
        yield Finding(
            code="missing-required",
            severity="error",
            message=message,
            fix="Map a column or set a value.",
            slot=gap.slot.name,
            rows=rows,
        )
    for message in output.interface.unchecked:
        yield Finding(code="unchecked", severity="warning", message=message, fix="Run linkml-validate too.")
    for key, repeated in repeated_keys(output):
        yield Finding(
            code="duplicate-key",
            severity="error",
            message=f"{len(repeated):,} rows share {' and '.join(key)} with another.",
            slot=key[0],
            rows=len(repeated),
            cells=_cells(output.column(key[0]), repeated[:CELLS_PER_VALUE]),
        )
    if identifier := output.interface.identifier:
        column = output.column(identifier.name)
        for name, shared in islice(duplicates(output).items(), VALUES_PER_SLOT):
            yield Finding(
                code="duplicate-name",
                severity="error",
                message=f"{len(shared)} samples are named {name!r}.",
                fix="Give each its own name.",
                slot=identifier.name,
                value=as_text(name),
                rows=len(shared),
                cells=_cells(column, shared[:CELLS_PER_VALUE]),
            )


def _doubted(doubt: Doubt) -> Finding:
    first = doubt.rows[:CELLS_PER_VALUE].tolist()
    return Finding(
        code=doubt.code,
        severity="warning",
        message=doubt.message,
        fix="Correct it, or confirm that it is right.",
        slot=doubt.slot,
        value=doubt.column.shown_text(first[0]),
        rows=len(doubt.rows),
        cells=_cells(doubt.column, first),
    )


def _values(column: OutputColumn) -> Iterator[Finding]:
    for problem, rows in islice(column.problem_rows(), VALUES_PER_SLOT):
        first = rows[:CELLS_PER_VALUE].tolist()
        yield Finding(
            code=problem.code,
            severity=problem.severity,
            message=problem.message,
            fix=problem.fix,
            slot=column.slot.name,
            value=column.shown_text(first[0]),
            withheld=column.value(first[0]) is None,
            rows=len(rows),
            cells=_cells(column, first),
        )


def _cells(column: OutputColumn, rows: list[int]) -> tuple[str, ...]:
    return tuple(" + ".join(map(str, cells)) for row in rows if (cells := column.source_cells(row)))
