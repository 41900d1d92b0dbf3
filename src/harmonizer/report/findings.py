"""Findings: every problem of a job as data, with where it is and what to do."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from harmonizer.ledger.state import State
from harmonizer.prepass.doubts import Doubt
from harmonizer.recipe.constraints import duplicates, gaps, repeated_keys
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.problems import NOT_STORABLE, Severity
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
        *archive_findings(state),
        *(each for output in outputs for each in (*_constraints(output), *_whole_output(output))),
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
            read = {name for table in state.inputs.tables for name in table.by_name}
            if new := [column.name for column in state.unmapped if column.name in read - known]:
                yield Finding(
                    code="new-columns",
                    severity="warning",
                    message=f"New since the recipe was made: {quoted(new)}.",
                )


def _layout(state: State) -> Iterator[Finding]:
    for note in state.notes:
        yield Finding(code=note.code, severity="warning" if note.uncertain else "info", message=note.message)


def archive_findings(state: State) -> Iterator[Finding]:
    """What the archive does not take: values that stay in the companion file, and the target's remarks."""
    for output in state.row_outputs.values():
        for column in output.columns.values():
            if rows := np.flatnonzero(column.kept).tolist():
                yield _kept(column, rows)
    for remark in state.target.remarks(state.row_outputs):
        each, rows = remark.problem, list(remark.rows)
        yield Finding(
            code=each.code,
            severity=each.severity,
            message=each.message,
            fix=each.fix,
            slot=remark.slot,
            rows=len(rows),
            cells=_cells(state.column(remark.slot, remark.output), rows[:CELLS_PER_VALUE])
            if remark.slot
            else (),
        )


def _kept(column: OutputColumn, rows: list[int]) -> Finding:
    reasons = (column.problems[at] for at in np.unique(column.codes[rows]).tolist())
    names = quoted((source.name for source in column.sources), " + ")
    return Finding(
        code=NOT_STORABLE,
        severity="warning",
        message=f"Kept in unmapped.csv, and not submitted: {counted(len(rows), 'value')} of {names}.",
        fix=" ".join(dict.fromkeys(f"{each.message} {each.fix}".strip() for each in reasons)),
        slot=column.slot.name,
        withheld=True,
        rows=len(rows),
        cells=_cells(column, rows[:CELLS_PER_VALUE]),
    )


def _whole_output(output: Output) -> Iterator[Finding]:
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
    singly = (each for each in column.problem_rows() if each[0].code != NOT_STORABLE)
    for problem, rows in islice(singly, VALUES_PER_SLOT):
        first = rows[:CELLS_PER_VALUE].tolist()
        yield Finding(
            code=problem.code,
            severity=problem.severity,
            message=problem.message,
            fix=problem.fix,
            slot=column.slot.name,
            value=column.shown_text(first[0]),
            withheld=column.is_withheld(int(column.codes[first[0]])),
            rows=len(rows),
            cells=_cells(column, first),
        )


def _cells(column: OutputColumn, rows: list[int]) -> tuple[str, ...]:
    return tuple(" + ".join(map(str, cells)) for row in rows if (cells := column.source_cells(row)))
