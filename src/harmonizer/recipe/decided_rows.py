"""Recording the rows that a stated value was decided for, and finding those that it was not."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from harmonizer.memo import remembered
from harmonizer.recipe.digests import row_digests, text_digest
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import Mask, Output
from harmonizer.recipe.steps import DecidedFor, Map, Replace, Set, SlotStep

LISTED_ROWS = 500
"""The rows of a larger table are recorded only as a whole, to keep its recipe small."""
MEASURED = ("number", "quantity", "interval", "measurements", "duration")
"""Kinds of slot whose columns do not identify a row: a corrected measurement makes no other sample."""
STATED_FACTS = ("country", "region", "hemispheres", "utm_zone", "year")
"""The fields of a reading that say where or when the samples were taken, and not how the sheet is written."""
WIDTH = 8

Filled = tuple[Engine, Output]
"""An output that a step applies to, with its engine."""


def states_value(step: Set | Map) -> bool:
    """Whether a step writes something that the sheet does not say."""
    return isinstance(step, Set) or any(getattr(step.reading, name) for name in STATED_FACTS)


def record_rows(step: Set | Map, outputs: Sequence[Filled]) -> DecidedFor:
    headers = {_short(text_digest(name)) for each in outputs for name in _identifying(*each)}
    columns = "".join(sorted(headers))
    digests = _covered_digests(step, columns, outputs)
    is_small = sum(output.row_count for _, output in outputs) <= LISTED_ROWS
    rows = "".join(sorted(set(map(_short, digests.tolist())))) if is_small else ""
    return DecidedFor(columns=columns, rows=rows, together=_together(digests))


def undecided_rows(step: Set | Map, outputs: Sequence[Filled]) -> list[Mask]:
    """For each output, the rows that hold the step's value although it was decided for others."""
    record = step.decided_for or DecidedFor()
    if record.together == _together(_covered_digests(step, record.columns, outputs)):
        return [np.zeros(output.row_count, bool) for _, output in outputs]
    known = np.array([int(each, 16) for each in _split(record.rows)], np.uint64)
    return [
        rows_holding(step, engine, output) & ~np.isin(_digests(engine, record.columns) % 16**WIDTH, known)
        for engine, output in outputs
    ]


def _identifying(engine: Engine, output: Output) -> list[str]:
    """The headers that tell one row from another: all but those of measurements, if that leaves any."""
    measured = {
        source.name
        for column in output.columns.values()
        if not column.slot.identifier and engine.target.rule(output.interface, column.slot).kind in MEASURED
        for source in column.sources
    }
    return [name for name in output.table.by_name if name not in measured] or list(output.table.by_name)


@remembered
def _digests(engine: Engine, columns: str) -> NDArray[np.uint64]:
    wanted = set(_split(columns))
    return row_digests(
        engine.table, tuple(name for name in engine.table.by_name if _short(text_digest(name)) in wanted)
    )


def _covered_digests(step: Set | Map, columns: str, outputs: Sequence[Filled]) -> NDArray[np.uint64]:
    parts = [_digests(engine, columns)[rows_covered(step, engine, output)] for engine, output in outputs]
    return np.concatenate([np.zeros(0, np.uint64), *parts])


def rows_covered(step: Set | Map, engine: Engine, output: Output) -> Mask:
    """The rows that a step is for, including those in which a narrower step wins."""
    rows = engine.rows_where(step.where if isinstance(step, Set) else ())
    if isinstance(step, Set) and step.only_missing:
        column = output.column(step.slot)
        replacements = (each for each in column.overrides.values() if isinstance(each, Replace))
        rows &= _gaps(engine, step.slot, tuple(filter(None, (column.mapping, *replacements))))
    return rows


@remembered
def _gaps(engine: Engine, slot: str, steps: tuple[SlotStep, ...]) -> Mask:
    return engine.run(steps).column(slot).empty


def rows_holding(step: Set | Map, engine: Engine, output: Output) -> Mask:
    """The rows whose value comes from what a step states."""
    column = output.column(step.slot)
    if isinstance(step, Set):
        return column.rows_with(index for index, each in column.overrides.items() if each == step)
    if column.mapping != step:
        return np.zeros(output.row_count, bool)
    return _completed(engine, step) & column.written & ~column.rows_with(column.overrides)


@remembered
def _completed(engine: Engine, step: Map) -> Mask:
    """The rows whose value depends on the facts that a mapping states."""
    bare = step.model_copy(update={"reading": step.reading.model_copy(update=dict.fromkeys(STATED_FACTS))})
    column, others = engine.mapped(step), engine.mapped(bare).values
    return column.rows_with(index for index, value in enumerate(column.values) if value != others[index])


def _together(digests: NDArray[np.uint64]) -> str:
    return f"{int(digests.sum(dtype=np.uint64)):016x}"


def _short(digest: int) -> str:
    return f"{digest % 16**WIDTH:0{WIDTH}x}"


def _split(digests: str) -> list[str]:
    return [digests[at : at + WIDTH] for at in range(0, len(digests), WIDTH)]
